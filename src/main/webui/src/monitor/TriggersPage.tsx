import { useQuery } from "@tanstack/react-query";
import { AlarmClock } from "lucide-react";
import { Link } from "wouter";
import { askAll } from "../api/lists";
import type { Trigger } from "../api/types";
import { own } from "../definition/json";
import { runHref } from "../runs/runs";
import { StatusBadge } from "../runs/StatusBadge";
import { objectHref } from "../tree/kinds";
import { moment } from "../ui/format";
import { Empty, Loaded } from "../ui/Notice";
import { PageHeader } from "../ui/PageHeader";
import { HEALTH_REFRESH_MS } from "./RouteTable";

const KINDS = { cron: "Schedule", file: "Dropped file", event: "Event" };

function TriggerRow({
  trigger: { task, kind, on, next, lastRun, lastStatus, problem },
}: {
  trigger: Trigger;
}) {
  return (
    <tr>
      <td>
        <Link href={objectHref(task, "triggers")} className="strong">
          {task}
        </Link>
      </td>
      <td>{own(KINDS, kind) ?? kind}</td>
      <td>
        <code>{on}</code>
      </td>
      <td>{next && moment(next)}</td>
      <td>
        {lastRun && lastStatus ? (
          <Link href={runHref(lastRun)}>
            <StatusBadge status={lastStatus} />
          </Link>
        ) : (
          <span className="muted">None</span>
        )}
      </td>
      <td className="rest problem">{problem}</td>
    </tr>
  );
}

/** The triggers that are switched on, those in trouble first. */
export function TriggersPage() {
  const triggers = useQuery({
    queryKey: ["triggers"],
    queryFn: () => askAll<Trigger>("api/triggers"),
    refetchInterval: HEALTH_REFRESH_MS,
  });
  return (
    <main className="page">
      <PageHeader
        title="Triggers"
        detail="All that start a task by themselves, and are switched on"
      />
      <div className="content">
        <Loaded query={triggers}>
          {(all) =>
            all.length === 0 ? (
              <Empty icon={AlarmClock} title="No task has a trigger">
                <p>Add one on a task's Triggers tab.</p>
              </Empty>
            ) : (
              <table className="table card stacking" aria-label="Triggers">
                <thead>
                  <tr>
                    <th>Task</th>
                    <th>Kind</th>
                    <th>On</th>
                    <th>Next</th>
                    <th>Last run</th>
                    <th className="rest">Problem</th>
                  </tr>
                </thead>
                <tbody>
                  {all
                    .toSorted((a, b) => +!a.problem - +!b.problem)
                    .map((trigger) => (
                      <TriggerRow key={`${trigger.task} ${trigger.number}`} trigger={trigger} />
                    ))}
                </tbody>
              </table>
            )
          }
        </Loaded>
      </div>
    </main>
  );
}
