import type { JsonObject } from "../definition/json";
import { ask } from "./client";
import type { Check, Preview } from "./types";

/** Values for a task's parameters, to check and preview it with. */
export type Samples = Record<string, string>;

const asQuery = (samples: Samples) =>
  Object.fromEntries(
    Object.entries(samples).flatMap(([id, text]) => (text ? [[`p.${id}`, text]] : [])),
  );

/** A task that has no identifier yet can still be checked. */
const named = (task: JsonObject) => ({ ...task, id: task.id ?? "untitled" });

export function checkTask(task: JsonObject, samples: Samples, signal?: AbortSignal) {
  return ask<Check>("api/tasks/check", {
    method: "POST",
    json: named(task),
    query: asQuery(samples),
    signal,
  });
}

export function previewStep(
  task: JsonObject,
  step: string,
  samples: Samples,
  signal?: AbortSignal,
) {
  return ask<Preview>("api/tasks/preview", {
    method: "POST",
    json: named(task),
    query: { step, ...asQuery(samples) },
    signal,
  });
}
