import { QueryClient } from "@tanstack/react-query";
import { parseJson, writeJson } from "../definition/json";
import { bearerToken } from "./credentials";
import type { Problem, Refusal } from "./types";

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }
}

export const queryClient = new QueryClient({
  defaultOptions: {
    // The service may be on this machine, so being offline says nothing.
    queries: { retry: false, networkMode: "always", refetchOnWindowFocus: false },
    mutations: { networkMode: "always" },
  },
});

export type Query = Record<string, string | number | boolean | string[] | undefined>;

export interface Call {
  method?: string;
  query?: Query;
  json?: unknown;
  body?: BodyInit;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** How long the answer may take to begin. Infinity is for what carries or makes a file. */
  patienceMs?: number;
  /** A status whose body is an answer, and no refusal. */
  tolerate?: number;
}

/** Escapes what is put into a route: route`api/runs/${id}`. */
export function route(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export const fileRoute = (path: string) =>
  ["api/files", ...path.split("/").filter(Boolean).map(encodeURIComponent)].join("/");

const READ_PATIENCE_MS = 20_000;
const WORK_PATIENCE_MS = 90_000;
const RECOVERY_LOOK_MS = 2000;

/** Sends "recovered" when a service that did not answer does again. */
export const contact = new EventTarget();
let isAwaited = false;

/** Once the service has been away and is back, what could not be read is read again. */
async function awaitRecovery() {
  if (isAwaited) return;
  isAwaited = true;
  const answers = () =>
    fetch("q/health/live", { signal: AbortSignal.timeout(RECOVERY_LOOK_MS) }).then(
      () => true,
      () => false,
    );
  // If it answers at once, only that request was too much for it.
  if (!(await answers())) {
    do await new Promise((done) => setTimeout(done, RECOVERY_LOOK_MS));
    while (!(await answers()));
    contact.dispatchEvent(new Event("recovered"));
    void queryClient.refetchQueries({
      type: "active",
      predicate: ({ state }) => state.status === "error",
    });
  }
  isAwaited = false;
}

export async function send(path: string, call: Call = {}): Promise<Response> {
  const query = new URLSearchParams(
    Object.entries(call.query ?? {}).flatMap(([name, value]) =>
      [value ?? []].flat().map((each) => [name, String(each)]),
    ),
  );
  const token = await bearerToken();
  const late = new AbortController();
  const { patienceMs = call.method ? WORK_PATIENCE_MS : READ_PATIENCE_MS } = call;
  const timer = patienceMs < Infinity ? setTimeout(() => late.abort(), patienceMs) : undefined;
  const reply = await fetch(query.size > 0 ? `${path}?${query}` : path, {
    method: call.method,
    signal: AbortSignal.any([late.signal, ...(call.signal ? [call.signal] : [])]),
    cache: "no-store",
    body: call.json === undefined ? call.body : writeJson(call.json),
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(call.json !== undefined && { "Content-Type": "application/json" }),
      ...call.headers,
    },
  })
    .catch((cause: unknown) => {
      if (call.signal?.aborted) throw cause;
      void awaitRecovery();
      throw new ApiError(
        0,
        "UNREACHABLE",
        late.signal.aborted
          ? `Drover has not answered in ${patienceMs / 1000} seconds. It may be stuck, or still at work on this.`
          : "Drover does not answer. Check that it is running, and try again.",
      );
    })
    .finally(() => clearTimeout(timer));
  if (reply.ok || reply.status === call.tolerate) return reply;
  if (reply.status === 401 && path !== "api/caller") {
    void queryClient.invalidateQueries({ queryKey: ["caller"] });
  }
  throw await refusal(reply);
}

async function refusal(reply: Response): Promise<ApiError> {
  const body = (await reply.json().catch(() => ({}))) as Partial<Refusal>;
  return new ApiError(
    reply.status,
    body.code ?? "",
    body.detail ?? `Drover answered with status ${reply.status}.`,
    body.problems,
  );
}

export async function ask<T>(path: string, call?: Call): Promise<T> {
  return parseJson(await (await send(path, call)).text()) as T;
}

/** Unless it may replace what is there, that is refused with status 412. */
export async function upload(path: string, file: File, mayReplace: boolean) {
  await send(path, {
    method: "PUT",
    body: file,
    patienceMs: Infinity,
    headers: {
      "Content-Type": "application/octet-stream",
      ...(!mayReplace && { "If-None-Match": "*" }),
    },
  });
  // Checks and previews read files.
  void queryClient.invalidateQueries({ queryKey: ["objects"] });
}

export const isTaken = (error: unknown) => error instanceof ApiError && error.status === 412;

/** A plain link would not carry the token. */
export async function download(path: string, name: string, query?: Query) {
  saveFile(await (await send(path, { query, patienceMs: Infinity })).blob(), name);
}

const DOWNLOAD_START_MS = 60_000;

export function saveFile(bytes: Blob, name: string) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}
