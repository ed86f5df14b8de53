import type { Json, JsonObject } from "../definition/json";

export type Role = "viewer" | "operator" | "admin";
export type Kind =
  "task" | "table" | "dictionary" | "document" | "connection" | "link" | "shortcut" | "event";

export interface Caller {
  name: string | null;
  role: Role;
}

export interface Page<T> {
  items: T[];
  next: string | null;
}

export interface Problem {
  path: string;
  message: string;
}

export interface Summary {
  kind: Kind;
  id: string;
  name: string | null;
  folder: string | null;
  version: number;
  savedAt: string;
}

/** A file's column has no type until it is linked to one. */
export interface Field {
  id: string;
  name?: string;
  type?: string;
  length?: number | null;
  decimals?: number | null;
  required?: boolean;
  /** For such a column, the typed field that it is linked to further on. */
  readAs?: Field;
}

export interface Layout {
  kind: "table" | "dictionary" | "document";
  fields: Field[];
  key: string[];
  parent: string | null;
  period: { start: string; end: string } | null;
  fileName: string | null;
}

export interface StepFields {
  inputs: Record<string, Field[]>;
  outputs: Record<string, Field[]>;
}

export interface Check {
  problems: Problem[];
  warnings: string[];
  steps: Record<string, StepFields>;
}

export interface Fault {
  source: string;
  file: string | null;
  row: number;
  field: string | null;
  value: string | null;
  code: string;
  message: string;
}

export interface ErrorEntry extends Fault {
  step: string;
  record: Record<string, string | null>;
}

export interface Preview extends Page<JsonObject> {
  fields: Field[];
  errors: Fault[];
}

export type Status = "queued" | "running" | "succeeded" | "partial" | "failed" | "cancelled";
export type Counts = Record<string, number>;

export interface Run {
  id: string;
  task: string;
  taskVersion: number;
  status: Status;
  dryRun: boolean;
  undoOf: string | null;
  replayOf: string | null;
  trigger: string;
  startedBy: string | null;
  error: { code: string; message: string; step: string | null } | null;
  warnings: string[];
  parameters: Record<string, Json>;
  createdAt: string;
  startedAt: string | null;
  endedAt: string | null;
  progress: { read: number; total: number };
  steps: Record<string, Counts>;
  /** By the input that each leads to, as `step.PORT`. */
  links: Counts;
}

/** The later runs that have overtaken one. */
export interface Sequel {
  undoneBy: string | null;
  replayedBy: string | null;
}

export interface Change {
  object: string;
  change: "insert" | "update" | "delete";
  key: JsonObject;
  before: JsonObject | null;
  after: JsonObject | null;
}

export interface RaisedEvent {
  id: string;
  event: string;
  task: string | null;
  run: string | null;
  step: string | null;
  time: string;
  errors: number;
  firstError: { message: string } | null;
}

export interface Route {
  id: string;
  state: string;
  task: string | null;
  run: string | null;
  step: string | null;
  exchanges: number;
  failed: number;
  counts: Counts;
}

export interface Health {
  status: string;
  checks: { name: string; status: string; data?: JsonObject }[];
}

export interface Listed {
  name: string;
  path: string;
  folder: boolean;
  size: number;
  modified: string;
}
