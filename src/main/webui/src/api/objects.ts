import { skipToken, useQuery } from "@tanstack/react-query";
import { IDENTIFIER_RULE, identifierProblem, sameId } from "../definition/identifiers";
import { asObject, parseJson } from "../definition/json";
import type { JsonObject } from "../definition/json";
import type { Work } from "../definition/work";
import { ApiError, ask, route, send } from "./client";
import { askAll } from "./lists";
import type { Kind, Layout, Lineage, Summary } from "./types";

export interface Saved extends Work {
  /** The entity tag, for If-Match. */
  version: string;
}

async function saved(reply: Response): Promise<Saved> {
  return {
    value: asObject(parseJson(await reply.text())),
    version: reply.headers.get("ETag") ?? "*",
  };
}

async function fetchYaml(id: string): Promise<string | undefined> {
  const reply = await send(route`api/objects/${id}/text`);
  const text = await reply.text();
  // The editor counts a line's end as one character.
  return reply.headers.get("Content-Type")?.includes("yaml")
    ? text.replaceAll("\r\n", "\n")
    : undefined;
}

/** The version is read first, so that a save between the two calls cannot be overwritten unseen. */
export const fetchDefinition = async (id: string): Promise<Saved> => ({
  ...(await saved(await send(route`api/objects/${id}`))),
  yaml: await fetchYaml(id),
});

/** As YAML if there is a text to keep. */
export type Content = { json: JsonObject } | { body: string };

async function put(id: string, content: Content, headers: Record<string, string>) {
  return saved(await send(route`api/objects/${id}`, { method: "PUT", ...content, headers }));
}

export const saveObject = (id: string, content: Content, version: string) =>
  put(id, content, { "If-Match": version });

export async function createObject(id: string, content: Content): Promise<Saved> {
  const refusal = (message: string) =>
    new ApiError(400, "INVALID_DEFINITION", message, [{ path: "id", message }]);
  if (identifierProblem(id, [])) throw refusal(`It needs an identifier. ${IDENTIFIER_RULE}`);
  return put(id, content, { "If-None-Match": "*" }).catch((error: unknown) => {
    throw error instanceof ApiError && error.status === 412 ? refusal(error.message) : error;
  });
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

export const useObjectsOf = (kind: Kind) =>
  (useObjects().data ?? []).filter((object) => object.kind === kind);
export const useSummary = (id: string) =>
  useObjects().data?.find((object) => sameId(object.id, id));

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

export function useLineage(id: string) {
  return useQuery({
    queryKey: ["objects", id, "lineage"],
    queryFn: () => ask<Lineage>(route`api/objects/${id}/lineage`),
    gcTime: 0,
  });
}
