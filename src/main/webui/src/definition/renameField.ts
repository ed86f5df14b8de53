import { declaredFields } from "./fields";
import { sameId } from "./identifiers";
import { asText, getAt, isObject, setAt } from "./json";
import type { Json, JsonObject, Path } from "./json";

/** The keys beside a field list whose values name its fields. */
const NAMING_KEYS = ["key", "unique", "parent", "period"];

/** Renames a field, and with it the keys and the entry of `map` that stand beside its list. */
export function withFieldRenamed(
  root: JsonObject,
  list: Path,
  index: number,
  id: string,
): JsonObject {
  const fields = declaredFields(getAt(root, list));
  const old = asText(fields[index]?.id);
  const follow = (name: string) => (sameId(name, old) ? id : name);
  function followAll(value: Json): Json {
    if (Array.isArray(value)) return value.map(followAll);
    if (!isObject(value)) return typeof value === "string" ? follow(value) : value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, followAll(item ?? null)]),
    );
  }

  const holder = list.slice(0, -1);
  let result = setAt(root, list, fields.with(index, { ...fields[index], id }));
  for (const key of holder.length === 0 ? NAMING_KEYS : []) {
    const names = getAt(root, [key]);
    if (names != null) result = setAt(result, [key], followAll(names));
  }
  const map = getAt(root, [...holder, "map"]);
  if (!isObject(map)) return result;
  return setAt(
    result,
    [...holder, "map"],
    Object.fromEntries(Object.entries(map).map(([key, formula]) => [follow(key), formula])),
  );
}
