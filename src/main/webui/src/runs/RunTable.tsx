import { ListChecks } from "lucide-react";
import { Link, useLocation } from "wouter";
import type { List } from "../api/lists";
import type { Run } from "../api/types";
import { Button } from "../ui/Button";
import { ago, duration, moment } from "../ui/format";
import { Empty, Loaded } from "../ui/Notice";
import { CountList, LOSSES } from "./counts";
import { elapsedMs, purposeOf, runHref, subjectOf, total } from "./runs";
import { StatusBadge } from "./StatusBadge";

const SUMMED = ["read", "inserted", "updated", "unchanged", "ignored", "deleted", ...LOSSES];

function RunRow({ run }: { run: Run }) {
  const [, navigate] = useLocation();
  const elapsed = elapsedMs(run);
  const purpose = purposeOf(run);
  return (
    <tr
      className="clickable"
      onClick={({ target }) => target instanceof HTMLAnchorElement || navigate(runHref(run.id))}
    >
      <td>
        <StatusBadge status={run.status} />
      </td>
      <td>
        <Link href={runHref(run.id)} className="strong">
          {subjectOf(run)}
        </Link>{" "}
        {purpose !== "Run" && <span className="badge">{purpose}</span>}
        {run.undone && <span className="badge">Undone</span>}
        {run.replayed && <span className="badge good">Replayed</span>}
      </td>
      <td className="rest clipped" title={run.error?.message}>
        {(!run.error || total(run, ...SUMMED) > 0) && (
          <CountList counts={Object.fromEntries(SUMMED.map((name) => [name, total(run, name)]))} />
        )}
        {run.error && <span className="problem">{run.error.message}</span>}
      </td>
      <td className="muted">{run.startedBy ?? run.trigger}</td>
      <td className="muted" title={moment(run.createdAt)}>
        {ago(run.createdAt)}
      </td>
      <td className="numeric muted">{elapsed !== undefined && duration(elapsed)}</td>
    </tr>
  );
}

export function RunTable({ runs }: { runs: List<Run> }) {
  return (
    <Loaded query={runs}>
      {(items) =>
        items.length === 0 ? (
          <div className="card">
            <Empty icon={ListChecks} title="Nothing has run yet">
              <p>
                Open a task and press Run. A dry run shows what would change, and changes nothing.
              </p>
            </Empty>
          </div>
        ) : (
          <>
            <table className="table card stacking" aria-label="Runs">
              <thead>
                <tr>
                  <th>Status</th>
                  <th>Task</th>
                  <th className="rest">Records</th>
                  <th>Started by</th>
                  <th>When</th>
                  <th className="numeric">Took</th>
                </tr>
              </thead>
              <tbody>
                {items.map((run) => (
                  <RunRow key={run.id} run={run} />
                ))}
              </tbody>
            </table>
            {runs.more && (
              <Button className="add" onClick={runs.more}>
                Show earlier runs
              </Button>
            )}
          </>
        )
      }
    </Loaded>
  );
}
