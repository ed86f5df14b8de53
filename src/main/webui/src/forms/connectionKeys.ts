import { asText } from "../definition/json";
import type { JsonObject } from "../definition/json";

const KEYS_BY_SCHEME: [RegExp, string[]][] = [
  [/^sftp:/, ["privateKey", "hostKey"]],
  [/^s3:/, ["region", "endpoint"]],
  [/^https?:/, ["token", "oauth2", "headers"]],
  [/^smtps?:/, ["from"]],
];

/** The keys that a connection's URL has no use for. One that has a value stays, so that it can be removed. */
export function unfitConnectionKeys(connection: JsonObject): string[] {
  return KEYS_BY_SCHEME.filter(([scheme]) => !scheme.test(asText(connection.url)))
    .flatMap(([, keys]) => keys)
    .filter((key) => connection[key] == null);
}
