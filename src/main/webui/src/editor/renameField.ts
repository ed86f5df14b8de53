import { withFieldFollowed } from "../definition/formulas";
import { sameId } from "../definition/identifiers";
import { asText, getAt, isObject, setAt } from "../definition/json";
import type { Json, JsonObject, Path } from "../definition/json";
import { declaredFields } from "./fields";

/** Where the values beside a field list name its fields. `*` is each item of a list. */
const NAMES = ["key.*", "unique.*.*", "parent", "period.start", "period.end"];
const NAMES_IN_STEP = ["field", "by.*", "by.*.field", "aggregates.*.field"];
const CONDITIONS = ["where", "checks.*.where", "outputs.*.where"];

function rewritten(value: Json, [part, ...rest]: string[], change: (text: string) => string): Json {
  if (part === undefined) return typeof value === "string" ? change(value) : value;
  if (Array.isArray(value))
    return part === "*" ? value.map((item) => rewritten(item, rest, change)) : value;
  const item = getAt(value, [part]);
  return isObject(value) && item != null
    ? { ...value, [part]: rewritten(item, rest, change) }
    : value;
}

/** Follows a new name in a step's conditions, order and groups. */
export function withUsesRenamed(
  holder: Json,
  old: string,
  id: string,
  names = NAMES_IN_STEP,
): Json {
  const named = names.reduce(
    (result, place) =>
      rewritten(result, place.split("."), (name) => (sameId(name, old) ? id : name)),
    holder,
  );
  return CONDITIONS.reduce(
    (result, place) =>
      rewritten(result, place.split("."), (formula) => withFieldFollowed(formula, old, id, true)),
    named,
  );
}

/** Renames a field, and with it what names it in its list and beside that. */
export function withFieldRenamed(
  root: JsonObject,
  list: Path,
  index: number,
  id: string,
  port = "I1",
): JsonObject {
  const declared = declaredFields(getAt(root, list));
  const old = asText(declared[index]?.id);
  const follow = (name: string) => (sameId(name, old) ? id : name);
  // An arriving field of the new name will be hidden, unless its port stands in front.
  const inLater = (formula: string) =>
    withFieldFollowed(
      sameId(old, id) ? formula : withFieldFollowed(formula, id, `${port}.${id}`, false),
      old,
      id,
      false,
    );
  const fields = declared.map((field, position) =>
    position > index
      ? rewritten(field, ["formula"], inLater)
      : position === index
        ? { ...field, id }
        : field,
  );

  const path = list.slice(0, -1);
  const holder = withUsesRenamed(
    getAt(setAt(root, list, fields), path) ?? null,
    old,
    id,
    path.length === 0 ? NAMES : NAMES_IN_STEP,
  );
  const result = setAt(root, path, holder);
  const map = getAt(holder, ["map"]);
  if (!isObject(map)) return result;
  return setAt(
    result,
    [...path, "map"],
    Object.fromEntries(Object.entries(map).map(([key, formula]) => [follow(key), formula])),
  );
}

/** A field takes its value by its identifier, so under a new one it must name the source that it had. */
export function lostSource(
  root: JsonObject,
  list: Path,
  index: number,
  id: string,
  sources: string[],
): string | undefined {
  const field = declaredFields(getAt(root, list))[index] ?? {};
  const old = asText(field.id);
  const map = getAt(root, [...list.slice(0, -1), "map"]);
  const isMapped = isObject(map) && Object.keys(map).some((key) => sameId(key, old));
  if (isMapped || field.formula != null || field.column != null) return undefined;
  // Whoever names a field that was just added means the source of that name.
  return /^FIELD\d+$/.test(old) && sources.some((source) => sameId(source, id))
    ? undefined
    : sources.find((source) => sameId(source, old));
}
