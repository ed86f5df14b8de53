import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useLocation } from "wouter";
import { ask, route } from "../api/client";
import type { Run } from "../api/types";
import { asObjects, asText, own } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Notice";
import { runHref, startRun } from "./runs";
import { StartDialog } from "./StartDialog";

/** A run shows a file that was sent with it by name alone, and that name is no path. */
function givenAgain(run: Run, task: JsonObject) {
  const ids = asObjects(task.parameters)
    .filter(({ type }) => type !== "file")
    .map(({ id }) => asText(id));
  return Object.fromEntries(ids.map((id) => [id, asText(own(run.parameters, id))]));
}

/** Starts just what a run had. The service refuses if that is no longer to be had. */
export function RepeatDialog({ run, onClose }: { run: Run; onClose: () => void }) {
  const [, navigate] = useLocation();
  const starting = useMutation({
    mutationFn: () => startRun(run.task, { json: { as: run.id } }),
    onSuccess: ({ id }) => navigate(runHref(id)),
  });
  const afresh = useMutation({ mutationFn: () => ask<JsonObject>(route`api/objects/${run.task}`) });
  if (afresh.data) {
    return (
      <StartDialog
        task={afresh.data}
        dryRun={run.dryRun}
        given={givenAgain(run, afresh.data)}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog
      title={`Run ${run.task}`}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button onClick={() => afresh.mutate()}>Start a new one…</Button>
          <Button
            data-autofocus
            tone="primary"
            icon={Play}
            disabled={starting.isPending}
            onClick={() => starting.mutate()}
          >
            Start run
          </Button>
        </>
      }
    >
      <p>With the task, parameters and files of this {run.dryRun ? "dry run" : "run"}.</p>
      <dl className="facts">
        {Object.entries(run.parameters).map(([id, value]) => (
          <div key={id}>
            <dt>{id}</dt>
            <dd>{asText(value)}</dd>
          </div>
        ))}
      </dl>
      <Failure error={afresh.error ?? starting.error} />
    </Dialog>
  );
}
