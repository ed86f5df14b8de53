import { createContext, use } from "react";
import type { Samples } from "../api/tasks";
import type { Check, Field } from "../api/types";
import { asObjects, asText, own } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { idOf, inputAt, outputAt, sourceOf, stepAt } from "../graph/ports";
import type { Link, PortAt } from "../graph/ports";

/** The dialog that is open over the designer. */
export type Opened =
  | { kind: "input" | "output"; at: PortAt }
  | { kind: "object" | "file"; step: number; fields?: JsonObject[] };

/** What the designer's parts share, beside the draft. */
export interface Design {
  check: Check | undefined;
  samples: Samples;
  open: (what: Opened | undefined) => void;
  /** Links two ports, and offers to fill their fields. */
  connect: (link: Link) => void;
  preview: (output: PortAt) => void;
}

export const DesignContext = createContext<Design | undefined>(undefined);

export function useDesign(): Design {
  const design = use(DesignContext);
  if (!design) throw new Error("This belongs in the designer.");
  return design;
}

export const parametersOf = (task: JsonObject): Field[] =>
  asObjects(task.parameters).map((parameter) => ({
    id: asText(parameter.id),
    type: asText(parameter.type) || undefined,
  }));

export function inputFields(task: JsonObject, check: Check | undefined, at: PortAt): Field[] {
  return (
    own(own(check?.steps, idOf(stepAt(task, at.step)))?.inputs, inputAt(task, at)?.name ?? "") ?? []
  );
}

export function outputFields(task: JsonObject, check: Check | undefined, at: PortAt): Field[] {
  return (
    own(own(check?.steps, idOf(stepAt(task, at.step)))?.outputs, outputAt(task, at)?.name ?? "") ??
    []
  );
}

/** The fields of the output that an input is linked to. */
export function arrivingFields(task: JsonObject, check: Check | undefined, input: PortAt): Field[] {
  const source = sourceOf(task, input);
  return source ? outputFields(task, check, source) : [];
}

/** The keys of a task that each name an event for the end of a run. */
export const RAISED_KEYS = ["onSuccess", "onPartial", "onFailure"];
