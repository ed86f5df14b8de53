import { Link } from "wouter";
import type { Run } from "../api/types";
import { asText } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { objectHref } from "../tree/kinds";
import { capitalised, classes, count, duration, moment } from "../ui/format";
import { Notice } from "../ui/Notice";
import { CountList, LOSSES } from "./counts";
import { RunGraph } from "./RunGraph";
import { elapsedMs, isEdit, runHref, subjectOf, total, useRuns } from "./runs";
import { RunTable } from "./RunTable";

const ALWAYS_SHOWN = ["read", "inserted", "updated", "unchanged", "skipped"];
const SHOWN_IF_ANY = ["ignored", "deleted", "closed", "filtered", "rejected", "dropped"];
const SHOWN_OF_UNDO = ["inserted", "updated", "deleted"];

function Facts({ run }: { run: Run }) {
  const elapsed = elapsedMs(run);
  const subject = run.undoOf ?? run.replayOf;
  return (
    <dl className="facts card form">
      <div>
        <dt>{isEdit(run) ? "Object" : "Task"}</dt>{" "}
        <dd>
          <Link href={objectHref(subjectOf(run))}>{subjectOf(run)}</Link>
          {!isEdit(run) && `, version ${run.taskVersion}`}
        </dd>
      </div>
      {subject && (
        <div>
          <dt>{run.undoOf ? "Undoes" : "Replays"}</dt>
          <dd>
            <Link href={runHref(subject)}>Run {subject.slice(0, 8)}</Link>
          </dd>
        </div>
      )}
      {run.parent && (
        <div>
          <dt>Part of</dt>
          <dd>
            <Link href={runHref(run.parent)}>Run {run.parent.slice(0, 8)}</Link>
          </dd>
        </div>
      )}
      <div>
        <dt>Started by</dt>
        <dd>{run.startedBy ? `${run.startedBy} (${run.trigger})` : run.trigger}</dd>
      </div>
      {run.startedAt && (
        <div>
          <dt>Started</dt>
          <dd>{moment(run.startedAt)}</dd>
        </div>
      )}
      {elapsed !== undefined && (
        <div>
          <dt>{run.endedAt ? "Took" : "So far"}</dt>
          <dd>{duration(elapsed)}</dd>
        </div>
      )}
      {Object.entries(isEdit(run) ? {} : run.parameters).map(([id, value]) => (
        <div key={id}>
          <dt>
            <code>${id}</code>
          </dt>
          <dd>{asText(value)}</dd>
        </div>
      ))}
      <div>
        <dt>Run</dt>
        <dd>
          <code>{run.id}</code>
        </dd>
      </div>
    </dl>
  );
}

function Children({ run }: { run: Run }) {
  const children = useRuns({ parent: run.id, limit: 50 });
  return (
    !!children.data?.length && (
      <section className="stack">
        <h2>The runs that it has started</h2>
        <RunTable runs={children} />
      </section>
    )
  );
}

export function RunOverview({ run, task }: { run: Run; task: JsonObject | undefined }) {
  const names = run.undoOf
    ? SHOWN_OF_UNDO
    : [...ALWAYS_SHOWN, ...SHOWN_IF_ANY.filter((name) => total(run, name) > 0)];
  const steps = Object.entries(run.steps);
  return (
    <div className="content">
      <dl className="totals" aria-label="Totals">
        {names.map((name) => (
          <div
            key={name}
            className={classes("card", LOSSES.includes(name) && total(run, name) > 0 && "loss")}
          >
            <dt>{capitalised(name)}</dt>
            <dd>{count(total(run, name))}</dd>
          </div>
        ))}
      </dl>
      {run.warnings.length > 0 && (
        <Notice tone="warning">
          {run.warnings.map((warning, index) => (
            <p key={index}>{warning}</p>
          ))}
        </Notice>
      )}
      {task && !run.undoOf && !isEdit(run) && <RunGraph task={task} run={run} />}
      <Children run={run} />
      <div className="pair">
        {steps.length > 0 && (
          <table className="table card" aria-label="Steps">
            <thead>
              <tr>
                <th>Step</th>
                <th className="rest">Records</th>
              </tr>
            </thead>
            <tbody>
              {steps.map(([id, counts]) => (
                <tr key={id}>
                  <td className="strong">{id}</td>
                  <td className="rest">
                    <CountList counts={counts} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        <Facts run={run} />
      </div>
    </div>
  );
}
