import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ask, route } from "../api/client";
import type { Call, Query } from "../api/client";
import { askAll, useList } from "../api/lists";
import type { Run, Sequel, StepWarning } from "../api/types";
import { asText, own } from "../definition/json";

const LIST_REFRESH_MS = 3000;
const LIVE_REFRESH_MS = 400;

export const runHref = (id: string, tab?: string) =>
  `/runs/${encodeURIComponent(id)}${tab ? `/${tab}` : ""}`;
export const isLive = (run: Run) => run.status === "queued" || run.status === "running";
export const isStopped = (run: Run) => run.status === "failed" || run.status === "cancelled";

export const total = (run: Run, ...counts: string[]) =>
  Object.values(run.steps).reduce(
    (sum, step) => counts.reduce((more, name) => more + (own(step, name) ?? 0), sum),
    0,
  );

export function elapsedMs(run: Run): number | undefined {
  return run.startedAt
    ? (run.endedAt ? Date.parse(run.endedAt) : Date.now()) - Date.parse(run.startedAt)
    : undefined;
}

export function purposeOf(run: Run): string {
  if (run.undoOf) return "Undo";
  if (run.replayOf) return run.dryRun ? "Dry replay" : "Replay";
  if (isEdit(run)) return "Edit";
  return run.dryRun ? "Dry run" : "Run";
}

/** An edit by hand runs as a task that is named after its object, and is no object itself. */
export const isEdit = (run: Run) => run.task.endsWith(".edit");
export const subjectOf = (run: Run) =>
  isEdit(run) ? asText(own(run.parameters, "object")) : run.task;

export const startRun = (task: string, call: Call) =>
  ask<Run>(route`api/tasks/${task}/runs`, { method: "POST", patienceMs: Infinity, ...call });

export const useRuns = (query: Query) =>
  useList<Run>("api/runs", query, { refreshMs: LIST_REFRESH_MS });

export function useRun(id: string) {
  return useQuery({
    queryKey: ["run", id],
    queryFn: () => ask<Run>(route`api/runs/${id}`),
    // Someone else may resume or undo one that has ended.
    refetchInterval: ({ state: { data } }) =>
      !!data && (isLive(data) ? LIVE_REFRESH_MS : LIST_REFRESH_MS),
  });
}

export function useStepWarnings({ id, warnings }: Run): StepWarning[] | undefined {
  return useQuery({
    queryKey: ["step warnings", id, warnings],
    queryFn: async () =>
      warnings.length > 0 ? askAll<StepWarning>(route`api/runs/${id}/warnings`) : [],
    placeholderData: keepPreviousData,
    gcTime: 0,
  }).data;
}

const NO_SEQUEL: Sequel = { undoneBy: null, replayedBy: null };

export function useSequel(run: Run): Sequel {
  const { data } = useQuery({
    queryKey: ["sequel", run.id],
    queryFn: () => ask<Sequel>(route`api/runs/${run.id}/sequel`),
    enabled: !isLive(run) && !run.dryRun,
    refetchInterval: LIST_REFRESH_MS,
    gcTime: 0,
  });
  return data ?? NO_SEQUEL;
}
