import { LosslessNumber, parse, stringify } from "lossless-json";

/** A number that JavaScript would round or respell keeps its digits as a LosslessNumber. */
export type Json = null | boolean | string | number | LosslessNumber | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}
export type Path = readonly (string | number)[];

/** What the service reads as a number. `007` and `1e3` are text. */
export const NUMBER = /^-?(0|[1-9]\d{0,99})(\.\d{1,99})?$/;

export function exactNumber(digits: string): number | LosslessNumber {
  return String(Number(digits)) === digits ? Number(digits) : new LosslessNumber(digits);
}

export const parseJson = (text: string) => parse(text, null, exactNumber) as Json;
export const writeJson = (value: unknown) => stringify(value) ?? "null";
export const sameJson = (a: unknown, b: unknown) => a === b || writeJson(a) === writeJson(b);

export const isNumber = (value: unknown): value is number | LosslessNumber =>
  typeof value === "number" || value instanceof LosslessNumber;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !isNumber(value);

// A draft typed as YAML can have any shape, so these readers never assume one.
export const asObject = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const asList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const asObjects = (value: Json | undefined) => asList(value).map(asObject);

export function asText(value: Json | undefined): string {
  if (value == null) return "";
  return typeof value === "string" ? value : writeJson(value);
}

/** Own keys only: `constructor` is a valid identifier. */
export function own<T>(record: Record<string, T> | null | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Whether the two are the same but for the order of keys. */
export function sameContent(a: Json | undefined, b: Json | undefined): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameContent(item, b[index]));
  }
  if (!isObject(a) || !isObject(b))
    return a === undefined || b === undefined ? a === b : sameJson(a, b);
  return Object.keys({ ...a, ...b }).every((key) => sameContent(own(a, key), own(b, key)));
}

export function getAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>(
    (node, part) => (typeof part === "number" ? asList(node)[part] : own(asObject(node), part)),
    root,
  );
}

/** Gives a changed copy. `undefined` removes, and takes along any map that this leaves empty. */
export function setAt(root: JsonObject, path: Path, value: Json | undefined): JsonObject {
  return asObject(replaced(root, path, value));
}

function replaced(node: Json | undefined, path: Path, value: Json | undefined): Json | undefined {
  const [part, ...rest] = path;
  if (part === undefined) return value;
  const child = replaced(getAt(node, [part]), rest, value);
  if (typeof part === "number") {
    const item = child === undefined && rest.length > 0 ? {} : child;
    return item === undefined
      ? asList(node).toSpliced(part, 1)
      : asList(node).toSpliced(part, 1, item);
  }
  const copy = { ...asObject(node), [part]: child };
  if (child === undefined) delete copy[part];
  return Object.keys(copy).length > 0 ? copy : undefined;
}

/** As the service writes it in a problem: `steps[2].inputs[1].from`. */
export function pathText(path: Path): string {
  return path
    .map((part) => (typeof part === "number" ? `[${part}]` : `.${part}`))
    .join("")
    .replace(/^\./, "");
}

export function parsePath(text: string): Path {
  return [...text.matchAll(/\[(\d+)]|[^.[]+/g)].map((part) => (part[1] ? +part[1] : part[0]));
}
