import { useQuery } from "@tanstack/react-query";
import { ask, route } from "../api/client";
import { checkTask } from "../api/tasks";
import type { Samples } from "../api/tasks";
import type { Field, Layout } from "../api/types";
import { sameId } from "../definition/identifiers";
import { asObject, asText, getAt, isObject, setAt } from "../definition/json";
import type { Json, JsonObject, Path } from "../definition/json";
import {
  isConsumer,
  isProvider,
  onlyShapesFields,
  takesKey,
  unitesFields,
} from "../definition/stepTypes";
import { declaration, declaredFields, filled, typeOf } from "../editor/fields";
import {
  inputPath,
  inputsOf,
  outputAt,
  reachOf,
  stepAt,
  stepPath,
  targetsOf,
} from "../graph/ports";
import type { PortAt } from "../graph/ports";
import { arrivingFields, inputFields, outputFields } from "./design";

export interface Port {
  kind: "input" | "output";
  at: PortAt;
}
export type End = "provider" | "consumer";

/** Where a port's own field list stands. The other outputs' fields follow from their inputs. */
export function fieldsPath(task: JsonObject, { kind, at }: Port): Path | undefined {
  if (kind === "input") return [...inputPath(task, at), "fields"];
  const step = stepAt(task, at.step);
  const hasOwn =
    (isProvider(step) && takesKey(step, "fields")) || unitesFields(step) || onlyShapesFields(step);
  return hasOwn && !outputAt(task, at)?.isError ? [...stepPath(at.step), "fields"] : undefined;
}

/** The other end's fields, without what belongs to that end alone. */
const copied = (fields: JsonObject[]) =>
  fields.map((field) =>
    Object.fromEntries(
      Object.entries(field).filter(([key]) => !["formula", "column", "required"].includes(key)),
    ),
  );

/** What the steps after an input ask for: the nearest field lists, or else their targets' fields. */
async function wantedAfter(
  task: JsonObject,
  input: PortAt,
  seen: Set<number>,
): Promise<JsonObject[]> {
  const step = stepAt(task, input.step);
  if (isConsumer(step) && step.object != null) {
    return (await ask<Layout>(route`api/objects/${asText(step.object)}/layout`)).fields.map(
      declaration,
    );
  }
  if (unitesFields(step) && step.fields != null) return copied(declaredFields(step.fields));
  return wantedFrom(task, { step: input.step, port: 0 }, seen);
}

async function wantedFrom(
  task: JsonObject,
  output: PortAt,
  seen: Set<number>,
): Promise<JsonObject[]> {
  let wanted: JsonObject[] = [];
  for (const input of targetsOf(task, output).filter(({ step }) => !seen.has(step))) {
    const declared = declaredFields(getAt(task, [...inputPath(task, input), "fields"]));
    const asked =
      declared.length > 0 ? declared : await wantedAfter(task, input, seen.add(input.step));
    // What is worked out there is not asked of the steps before.
    const mapped = Object.keys(asObject(getAt(task, [...inputPath(task, input), "map"])));
    const taken = asked.filter(
      ({ id, formula }) => formula == null && !mapped.some((key) => sameId(key, asText(id))),
    );
    wanted = filled(wanted, copied(taken));
  }
  return wanted;
}

/** A provider's columns, as it would have them with no field list. The steps after it help to find a header. */
async function columnsOf(task: JsonObject, index: number, samples: Samples): Promise<Field[]> {
  const bare = setAt(task, stepPath(index), {
    ...stepAt(task, index),
    fields: undefined,
    where: undefined,
  });
  return outputFields(bare, await checkTask(bare, samples), { step: index, port: 0 });
}

/** Read once, for an editor that cannot change what the step reads. Nothing if it is no provider. */
export function useColumns(task: JsonObject, index: number, samples: Samples) {
  return useQuery({
    queryKey: ["columns", index],
    queryFn: () => columnsOf(task, index, samples),
    enabled: isProvider(stepAt(task, index)),
    gcTime: 0,
  }).data;
}

async function offeredByProvider(
  task: JsonObject,
  { kind, at }: Port,
  samples: Samples,
): Promise<Field[]> {
  const step = stepAt(task, at.step);
  if (isProvider(step)) return columnsOf(task, at.step, samples);
  // A check of its own, since the designer's may not have seen the latest link yet.
  const check = await checkTask(task, samples);
  if (kind === "input") return arrivingFields(task, check, at);
  // Where the output's list is the input's, that would only offer itself.
  const fieldsOf = unitesFields(step) ? inputFields : arrivingFields;
  return inputsOf(step).flatMap((_, port) => fieldsOf(task, check, { ...at, port }));
}

/** Keys whose texts name no field. */
const NAMES_NO_FIELD = ["type", "from", "object", "file", "name", "note", "message", "position"];

function wordsIn(value: Json | undefined, key = ""): string[] {
  if (NAMES_NO_FIELD.includes(key)) return [];
  if (Array.isArray(value)) return value.flatMap((item) => wordsIn(item));
  if (!isObject(value)) return asText(value).match(/\w+/g) ?? [];
  return Object.entries(value).flatMap(([inner, item]) =>
    key === "map" || key === "match" ? [inner, ...wordsIn(item)] : wordsIn(item, inner),
  );
}

/** A first list hides the fields that it lacks, so it keeps those that something names. */
export async function stillNeeded(
  task: JsonObject,
  port: Port,
  samples: Samples,
): Promise<JsonObject[]> {
  const { kind, at } = port;
  const path = fieldsPath(task, port);
  if (!path || getAt(task, path) != null) return [];
  const words = [
    ...Object.keys(asObject(getAt(task, [...path.slice(0, -1), "map"]))),
    ...[...reachOf(task, at.step, "downstream")].flatMap((index) =>
      wordsIn({
        ...stepAt(task, index),
        id: undefined,
        ...(index === at.step && { map: undefined }),
      }),
    ),
  ];
  const present = (kind === "input" ? inputFields : outputFields)(
    task,
    await checkTask(task, samples),
    at,
  );
  return present.filter(({ id }) => words.some((word) => sameId(word, id))).map(declaration);
}

/**
 * What the consumers want, as it arrives here. A target's types would round or convert values
 * before formulas see them, and a field that nothing fills would break a valid task.
 */
async function asItArrives(task: JsonObject, port: Port, wanted: JsonObject[], samples: Samples) {
  if (port.kind === "input" && isConsumer(stepAt(task, port.at.step))) return wanted;
  const holder = (fieldsPath(task, port) ?? []).slice(0, -1);
  const mapped = Object.keys(asObject(getAt(task, [...holder, "map"])));
  const offered = await offeredTo(task, port, "provider", samples).catch(() => []);
  const arriving = filled(
    offered.filter(({ id }) => !mapped.some((key) => sameId(key, asText(id)))),
    await stillNeeded(task, port, samples),
  );
  const isValid = arriving.length > 0 && (await checkTask(task, samples)).problems.length === 0;
  return wanted.flatMap((field) => {
    const source = arriving.find(({ id }) => sameId(asText(id), asText(field.id)));
    const hasHeader = arriving.some(({ id, name = id }) =>
      sameId(asText(name), asText(field.name)),
    );
    return source ? [source] : isValid && !hasHeader ? [] : [field];
  });
}

/** The fields that one end of the flow offers to a port. */
export async function offeredTo(
  task: JsonObject,
  port: Port,
  end: End,
  samples: Samples,
): Promise<JsonObject[]> {
  const wanted =
    port.kind === "input"
      ? wantedAfter(task, port.at, new Set())
      : wantedFrom(task, port.at, new Set());
  if (end === "consumer") return asItArrives(task, port, await wanted, samples);
  // A file's column has no type, and is best read as what it is loaded into.
  const typed = await wanted.catch(() => []);
  const isColumn = isProvider(stepAt(task, port.at.step));
  const offered = await offeredByProvider(task, port, samples);
  return offered.reduce<JsonObject[]>((fields, field, position) => {
    const like = typed.find(({ id }) => sameId(asText(id), field.id));
    const type = like && typeOf(like);
    // Digits are left unlimited, so that only the target rounds.
    const length = type === "string" ? Number(like?.length ?? 0) : 0;
    const declared = declaration(
      field.type || field.readAs || !type ? field : { ...field, type, length },
    );
    // This column's header gave no identifier. Its text finds it wherever it stands, and finds the header too.
    const needsHeader =
      isColumn &&
      field.id === `FIELD${position + 1}` &&
      field.name !== field.id &&
      offered.filter(({ name }) => sameId(name ?? "", field.name ?? "")).length === 1;
    return filled(fields, [needsHeader ? { ...declared, column: field.name } : declared]);
  }, []);
}
