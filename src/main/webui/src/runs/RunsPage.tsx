import { SearchX } from "lucide-react";
import { Select, TextInput } from "../forms/inputs";
import { KindFilter } from "../forms/KindFilter";
import { useSetting } from "../ui/address";
import { capitalised } from "../ui/format";
import { Empty } from "../ui/Notice";
import { PageHeader } from "../ui/PageHeader";
import { useRuns } from "./runs";
import { RunTable } from "./RunTable";
import { STATUSES } from "./StatusBadge";

/** When a day of this browser's calendar begins, or one that many days later. */
function startOf(day: string, later = 0) {
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + later);
  return date.getFullYear() > 1000 ? date.toISOString() : undefined;
}

export function RunsPage() {
  const [task, setTask] = useSetting("task");
  const [status, setStatus] = useSetting("status");
  const [from, setFrom] = useSetting("from");
  const [to, setTo] = useSetting("to");
  const runs = useRuns({
    task: task || undefined,
    status: status || undefined,
    since: startOf(from),
    until: startOf(to, 1),
    limit: 50,
  });
  return (
    <main className="page">
      <PageHeader title="Runs" detail="Newest first">
        <KindFilter kind="task" value={task} onChoose={setTask} />
        <Select
          aria-label="Status"
          value={status}
          none="Any status"
          options={STATUSES.map((value) => ({ value, label: capitalised(value) }))}
          onChoose={setStatus}
        />
        <label className="row">
          From <TextInput type="date" max="9998-12-31" value={from} onText={setFrom} />
        </label>
        <label className="row">
          to <TextInput type="date" max="9998-12-31" value={to} onText={setTo} />
        </label>
      </PageHeader>
      <div className="content">
        {runs.data?.length === 0 && (task || status || from || to) ? (
          <Empty icon={SearchX} title="No run matches the filter" />
        ) : (
          <RunTable runs={runs} />
        )}
      </div>
    </main>
  );
}
