import type { Check } from "../api/types";
import { fieldFormula, withFieldFollowed } from "../definition/formulas";
import { sameId } from "../definition/identifiers";
import { asObject, asText, getAt, setAt } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { listsInputs } from "../definition/stepTypes";
import { declaration, declaredFields } from "../editor/fields";
import { withUsesRenamed } from "../editor/renameField";
import { idOf, inputAt, inputPath, linksOf, reachOf, stepAt, stepPath } from "../graph/ports";
import type { PortAt } from "../graph/ports";
import { inputFields, outputFields } from "./design";
import { withId } from "./matching";

interface Renaming {
  old: string;
  id: string;
  /** From before the change. */
  check: Check | undefined;
}

/**
 * Follows a field's new name through the steps after one. Where fields are fixed, by a list, a
 * target or another input, the one of the old name is linked to it, and nothing further changes.
 */
export function withFollowersRenamed(
  task: JsonObject,
  step: number,
  renaming: Renaming,
): JsonObject {
  return linksOf(task)
    .filter(({ from }) => from.step === step)
    .reduce((result, { to }) => withInputRenamed(result, to, renaming), task);
}

/** A later step that has both names could not tell the fields apart. */
export function clashAfter(
  task: JsonObject,
  step: number,
  { old, id, check }: Renaming,
): string | undefined {
  const later = reachOf(task, step, "downstream");
  const clash = linksOf(task).find(
    ({ from, to }) =>
      later.has(from.step) &&
      [inputFields(task, check, to), outputFields(task, check, { ...to, port: 0 })].some(
        (fields) => withId(fields, old) && withId(fields, id),
      ),
  );
  return clash && !sameId(old, id)
    ? `${idOf(stepAt(task, clash.to.step))} has a field ${id} already.`
    : undefined;
}

function withInputRenamed(task: JsonObject, at: PortAt, renaming: Renaming): JsonObject {
  const { old, id, check } = renaming;
  const path = inputPath(task, at);
  const step = stepAt(task, at.step);
  const map = Object.entries(asObject(getAt(task, [...path, "map"]))).map(
    ([key, formula]): [string, string] => [key, withFieldFollowed(asText(formula), old, id, true)],
  );
  const listed = declaredFields(getAt(task, [...path, "fields"]));
  const fields = listed.map((field, position) => {
    // An earlier field of the list hides the one that arrives.
    const isHidden = listed.slice(0, position).some((earlier) => sameId(asText(earlier.id), old));
    return field.formula == null || isHidden
      ? field
      : { ...field, formula: withFieldFollowed(asText(field.formula), old, id, true) };
  });
  const isComputed =
    map.some(([key]) => sameId(key, old)) ||
    listed.some((field) => sameId(asText(field.id), old) && field.formula != null);
  const had = inputFields(task, check, at);
  const given = outputFields(task, check, { step: at.step, port: 0 });
  const hasOwn = listed.length > 0 || step.object != null || listsInputs(step);
  // A step that reshapes records may make values, or other fields, of a field's name.
  const reshapes = !hasOwn && had.some((field, position) => field.id !== given[position]?.id);
  const isFixed = hasOwn || reshapes;
  if (reshapes) fields.push(...had.map(declaration));
  if (isFixed && !isComputed && withId(had, old)) {
    map.push([old, fieldFormula(id, inputAt(task, at)?.name ?? "I1")]);
  }
  let result = map.length > 0 ? setAt(task, [...path, "map"], Object.fromEntries(map)) : task;
  if (fields.length > 0) result = setAt(result, [...path, "fields"], fields);
  if (isFixed || isComputed) return result;
  const used = withUsesRenamed(stepAt(result, at.step), old, id);
  return withFollowersRenamed(setAt(result, stepPath(at.step), used), at.step, renaming);
}
