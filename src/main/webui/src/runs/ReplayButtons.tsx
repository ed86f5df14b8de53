import { useMutation } from "@tanstack/react-query";
import { FlaskConical, Repeat2, Upload } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { ask, route } from "../api/client";
import type { Run } from "../api/types";
import { Button, FileButton } from "../ui/Button";
import { DiscardButton } from "../ui/DiscardButton";
import { plural } from "../ui/format";
import { toastError } from "../ui/Toasts";
import type { Corrections } from "./corrections";
import { isLive, isStopped, runHref } from "./runs";

function correctedList(file: File) {
  const body = new FormData();
  body.append("corrections", file);
  return { body };
}

/** Until then the corrections may be needed again. */
async function endsWell(started: Run): Promise<boolean> {
  let run = started;
  while (isLive(run)) run = await ask<Run>(route`api/runs/${run.id}`, { query: { wait: 15 } });
  return !isStopped(run);
}

interface Props {
  run: Run;
  corrections: Corrections;
  /** Whether some records were held back because their rows are newer. */
  hasSuperseded: boolean;
}

export function ReplayButtons({ run, corrections, hasSuperseded }: Props) {
  const [force, setForce] = useState(false);
  const [, navigate] = useLocation();
  const { size } = corrections.byRecord;
  const replaying = useMutation({
    mutationFn: ({ dryRun, file }: { dryRun: boolean; file?: File }) =>
      ask<Run>(route`api/runs/${run.id}/replay`, {
        method: "POST",
        patienceMs: Infinity,
        query: { dryRun, force },
        ...(file
          ? correctedList(file)
          : { json: { corrections: [...corrections.byRecord.values()] } }),
      }),
    onSuccess(replay, { dryRun, file }) {
      if (!dryRun && !file)
        void endsWell(replay).then(
          (isDone) => isDone && corrections.clear(),
          () => {},
        );
      navigate(runHref(replay.id));
    },
    onError: toastError,
  });
  const disabled = replaying.isPending;
  return (
    <>
      {hasSuperseded && (
        <label className="labelled checkbox">
          <input type="checkbox" checked={force} onChange={() => setForce(!force)} />
          <span>Overwrite newer rows</span>
        </label>
      )}
      {size > 0 ? (
        <DiscardButton noun="correction" size={size} onDiscard={corrections.clear} />
      ) : (
        <FileButton
          icon={Upload}
          accept=".xlsx,.csv,.json"
          disabled={disabled}
          title="Replays with an exported list that was corrected in a spreadsheet"
          onFiles={([file]) => replaying.mutate({ dryRun: false, file })}
        >
          Replay a corrected list
        </FileButton>
      )}
      <Button
        icon={FlaskConical}
        disabled={disabled}
        onClick={() => replaying.mutate({ dryRun: true })}
      >
        Dry replay
      </Button>
      <Button
        icon={Repeat2}
        tone="primary"
        disabled={disabled}
        title="Tries every skipped record again"
        onClick={() => replaying.mutate({ dryRun: false })}
      >
        {size > 0 ? `Replay with ${plural(size, "correction")}` : "Replay"}
      </Button>
    </>
  );
}
