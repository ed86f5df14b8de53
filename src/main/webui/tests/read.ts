import type { JsonObject } from "../src/definition/json";
import { parseYaml } from "../src/definition/yaml";

export function read(text: string): JsonObject {
  const result = parseYaml(text);
  if ("errors" in result) throw new Error(JSON.stringify(result.errors));
  return result.value;
}
