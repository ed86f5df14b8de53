import { useState } from "react";
import { useObjects } from "../api/objects";
import { Select } from "../forms/inputs";
import { PageHeader } from "../ui/PageHeader";
import { RunTable } from "./RunTable";
import { useRuns } from "./runs";

export function RunsPage() {
  const [task, setTask] = useState("");
  const runs = useRuns({ task: task || undefined, limit: 50 });
  const options = (useObjects().data ?? [])
    .filter(({ kind }) => kind === "task")
    .map(({ id }) => ({ value: id }));
  return (
    <main className="page">
      <PageHeader title="Runs" detail="Newest first">
        <Select
          aria-label="Task"
          value={task}
          none="All tasks"
          options={options}
          onChoose={setTask}
        />
      </PageHeader>
      <div className="content">
        <RunTable runs={runs} />
      </div>
    </main>
  );
}
