import { Link } from "wouter";
import { useSummary } from "../api/objects";
import type { Run } from "../api/types";
import { count, plural } from "../ui/format";
import { Notice } from "../ui/Notice";
import { isLive, isStopped, runHref, total, useSequel } from "./runs";

/** Why a run failed, and what has happened since that bears on what can be done with it. */
export function RunNotices({ run }: { run: Run }) {
  const { undoneBy, replayedBy } = useSequel(run);
  const latest = useSummary(run.task)?.version ?? 0;
  const mayGoOn = isStopped(run) || total(run, "skipped") > 0;
  if (isLive(run)) return null;
  return (
    <>
      {run.error && (
        <Notice tone="error">
          <code>{run.error.code}</code> {run.error.step && <b>{run.error.step}: </b>}
          {run.error.message}
        </Notice>
      )}
      {isStopped(run) && !run.dryRun && !run.undoOf && !undoneBy && total(run, "read") > 0 && (
        <Notice tone="warning">
          It stopped when it had read {plural(total(run, "read"), "record")}. Its consumers have
          kept {count(total(run, "inserted", "updated", "unchanged", "ignored"))}, and the rest are
          not loaded.
        </Notice>
      )}
      {run.dryRun ? (
        <Notice tone="info">
          {" "}
          This was a dry run: it shows what would happen, and has changed nothing.
        </Notice>
      ) : undoneBy ? (
        <Notice tone="info">
          This run has been undone. <Link href={runHref(undoneBy)}>See the undo</Link>
          {replayedBy && (
            <>
              . What <Link href={runHref(replayedBy)}>its replay</Link> loaded is still there.
            </>
          )}
        </Notice>
      ) : replayedBy ? (
        <Notice tone="info">
          Its skipped records have been replayed.{" "}
          <Link href={runHref(replayedBy, "errors")}>See what is left to correct</Link>
        </Notice>
      ) : (
        mayGoOn &&
        !run.undoOf &&
        latest > run.taskVersion && (
          <Notice tone="info">
            The task has been changed since. Replay and Resume use it as it was; a new run uses it
            as it is.
          </Notice>
        )
      )}
    </>
  );
}
