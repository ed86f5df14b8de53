import { useMutation } from "@tanstack/react-query";
import { Play, RotateCw, Square, StepForward, Undo2 } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { ask, queryClient, route } from "../api/client";
import type { Run } from "../api/types";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { toastError } from "../ui/Toasts";
import { RepeatDialog } from "./RepeatDialog";
import { isEdit, isLive, isStopped, runHref, total, useSequel } from "./runs";

export function RunActions({ run }: { run: Run }) {
  const [, navigate] = useLocation();
  const [isUndoing, setUndoing] = useState(false);
  const { undoneBy, replayedBy } = useSequel(run);
  const [isRepeating, setRepeating] = useState(false);
  const post = (action: string, id = run.id) =>
    ask<Run>(route`api/runs/${id}/${action}`, { method: "POST" });
  const steering = useMutation({
    mutationFn: (action: string) => post(action),
    onSuccess: (latest) => queryClient.setQueryData(["run", run.id], latest),
    onError: toastError,
  });
  // An undo that has stopped before its first change leaves nothing to resume or take back.
  const retried =
    isStopped(run) && total(run, "inserted", "updated", "deleted") === 0 ? run.undoOf : null;
  const undoing = useMutation({
    mutationFn: () => post("undo", retried ?? run.id),
    onSuccess: (undo) => navigate(runHref(undo.id)),
    onError: retried ? toastError : undefined,
  });

  if (isLive(run)) {
    return (
      <Button icon={Square} disabled={steering.isPending} onClick={() => steering.mutate("cancel")}>
        Cancel run
      </Button>
    );
  }
  if (retried) {
    return (
      <Button icon={RotateCw} disabled={undoing.isPending} onClick={() => undoing.mutate()}>
        Try again
      </Button>
    );
  }
  const isLoad = !run.undoOf && !run.replayOf && !isEdit(run);
  return (
    <>
      {isStopped(run) && !undoneBy && !replayedBy && (
        <Button
          icon={StepForward}
          disabled={steering.isPending}
          title="Resumes after what was committed"
          onClick={() => steering.mutate("resume")}
        >
          Resume
        </Button>
      )}
      {!run.dryRun && !undoneBy && (
        <Button icon={Undo2} onClick={() => setUndoing(true)}>
          Undo run
        </Button>
      )}
      {isLoad && (
        <Button
          icon={run.dryRun ? Play : RotateCw}
          tone={run.dryRun ? "primary" : undefined}
          onClick={() => setRepeating(true)}
        >
          {run.dryRun ? "Run for real" : "Run again"}
        </Button>
      )}
      {isRepeating && <RepeatDialog run={run} onClose={() => setRepeating(false)} />}
      {isUndoing && (
        <Confirm
          title="Undo this run?"
          action="Undo"
          mutation={undoing}
          onClose={() => setUndoing(false)}
        >
          What it changed will be put back as it was. If any of it has changed since, nothing is
          touched, and the undo names it.
          {replayedBy && (
            <b>
              {" "}
              What <Link href={runHref(replayedBy)}>its replay</Link> loaded stays, unless you undo
              that first.
            </b>
          )}
        </Confirm>
      )}
    </>
  );
}
