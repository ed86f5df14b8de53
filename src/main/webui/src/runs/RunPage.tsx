import { Link, useLocation } from "wouter";
import { useMay } from "../api/caller";
import { useDefinitionAt } from "../api/objects";
import type { Run } from "../api/types";
import { getAt, own } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { idOf, stepsOf } from "../graph/ports";
import { objectHref } from "../tree/kinds";
import { count, moment } from "../ui/format";
import { Loaded } from "../ui/Notice";
import { PageHeader } from "../ui/PageHeader";
import { Tabs } from "../ui/Tabs";
import { ChangesView } from "./ChangesView";
import { ErrorsView } from "./ErrorsView";
import { RunActions } from "./RunActions";
import { RunNotices } from "./RunNotices";
import { RunOverview } from "./RunOverview";
import { isEdit, isLive, purposeOf, runHref, subjectOf, total, useRun } from "./runs";
import { StatusBadge } from "./StatusBadge";

export default function RunPage({ id, tab }: { id: string; tab?: string }) {
  return <Loaded query={useRun(id)}>{(run) => <RunView run={run} tab={tab} />}</Loaded>;
}

/** Whether a consumer with `export.browser` has had an error, in a run that has ended. */
function opensErrors(run: Run, task: JsonObject | undefined): boolean {
  if (isLive(run) || run.undoOf || !task) return false;
  return stepsOf(task)
    .filter((step) => getAt(step, ["onError", "export", "browser"]) === true)
    .some(
      (step) => (own(run.steps, idOf(step))?.skipped ?? 0) > 0 || run.error?.step === idOf(step),
    );
}

function Progress({ run }: { run: Run }) {
  const { read, total: expected } = run.progress;
  const isMeasured = run.status === "running" && expected > 0;
  return (
    <div className="toolbar bar">
      <progress aria-label="Progress" max={expected || 1} value={isMeasured ? read : undefined} />
      <span className="muted">
        {run.status === "queued"
          ? "Waiting for its turn"
          : `${count(read)} of about ${count(expected)} records read`}
      </span>
    </div>
  );
}

function RunView({ run, tab }: { run: Run; tab: string | undefined }) {
  const [, navigate] = useLocation();
  const task = useDefinitionAt(run.task, run.taskVersion).data;
  const skipped = total(run, "skipped");
  const tabs = [
    { id: "overview", label: "Overview" },
    { id: "errors", label: "Errors", badge: skipped > 0 && count(skipped), isAlarming: true },
    { id: "changes", label: "Changes" },
  ];
  const current =
    tabs.find((each) => each.id === tab)?.id ?? (opensErrors(run, task) ? "errors" : "overview");
  // Lists grow while the run does, so they are read again at their first entry and at its end.
  const edition = (...counts: string[]) => `${run.endedAt} ${total(run, ...counts) > 0}`;
  return (
    <main className="page">
      <PageHeader
        title={`${purposeOf(run)} of ${subjectOf(run)}`}
        detail={
          <>
            <Link href={objectHref(subjectOf(run))}>
              {isEdit(run) ? "Open the rows" : "Open the task"}
            </Link>{" "}
            · {moment(run.createdAt)}
          </>
        }
        tabs={
          <>
            <span role="status" aria-label="Status">
              <StatusBadge status={run.status} />
            </span>
            <Tabs
              label="Views"
              tabs={tabs}
              current={current}
              onChoose={(next) => navigate(runHref(run.id, next), { replace: true })}
            />
          </>
        }
      >
        {useMay("operator") && <RunActions run={run} />}
      </PageHeader>
      {isLive(run) && <Progress run={run} />}
      <RunNotices run={run} />
      {current === "overview" && <RunOverview run={run} task={task} />}
      {current === "errors" && <ErrorsView run={run} edition={edition("skipped")} />}
      {current === "changes" && <ChangesView run={run} edition={edition("inserted", "updated")} />}
    </main>
  );
}
