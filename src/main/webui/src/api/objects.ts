import { skipToken, useQuery } from "@tanstack/react-query";
import { IDENTIFIER_RULE, identifierProblem } from "../definition/identifiers";
import { asObject, asText, parseJson } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { ApiError, ask, route, send } from "./client";
import { askAll } from "./lists";
import type { Layout, Summary } from "./types";

export interface Saved {
  value: JsonObject;
  /** The entity tag, for If-Match. */
  version: string;
}

async function saved(reply: Response): Promise<Saved> {
  return {
    value: asObject(parseJson(await reply.text())),
    version: reply.headers.get("ETag") ?? "*",
  };
}

export const fetchDefinition = async (id: string) => saved(await send(route`api/objects/${id}`));

export async function saveObject(id: string, json: JsonObject, version: string): Promise<Saved> {
  return saved(
    await send(route`api/objects/${id}`, { method: "PUT", json, headers: { "If-Match": version } }),
  );
}

/** A bare PUT would redefine an object of the same name. */
export async function createObject(json: JsonObject): Promise<Saved> {
  const path = route`api/objects/${asText(json.id)}`;
  const refusal = (message: string) =>
    new ApiError(400, "INVALID_DEFINITION", message, [{ path: "id", message }]);
  if (identifierProblem(asText(json.id), []))
    throw refusal(`It needs an identifier. ${IDENTIFIER_RULE}`);
  if ((await send(path, { tolerate: 404 })).ok) {
    throw refusal(
      `There is already an object called ${asText(json.id)}. Choose another identifier.`,
    );
  }
  return saved(await send(path, { method: "PUT", json }));
}

export function deleteObject(id: string, version: string) {
  return send(route`api/objects/${id}`, { method: "DELETE", headers: { "If-Match": version } });
}

export function useObjects() {
  return useQuery({
    queryKey: ["objects"],
    queryFn: () => askAll<Summary>("api/objects"),
    staleTime: 2000,
    refetchOnWindowFocus: true,
  });
}

/** Never from the cache, since an editor must start from the latest version. */
export function useDefinition(id: string) {
  return useQuery({
    queryKey: ["definition", id],
    queryFn: () => fetchDefinition(id),
    gcTime: 0,
    staleTime: Infinity,
  });
}

export function useDefinitionAt(id: string, version: number) {
  return useQuery({
    queryKey: ["definition", id, version],
    queryFn: () => ask<JsonObject>(route`api/objects/${id}`, { query: { version } }),
    staleTime: Infinity,
  });
}

export function useLayout(id: string) {
  return useQuery({
    queryKey: ["objects", id, "layout"],
    queryFn: id ? () => ask<Layout>(route`api/objects/${id}/layout`) : skipToken,
  });
}
