import { useMutation } from "@tanstack/react-query";
import { Plus, Save, Trash2, Undo2 } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { ask, route } from "../api/client";
import type { Layout, Page, Run } from "../api/types";
import { asText, own, setAt } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { TextInput } from "../forms/inputs";
import { Labelled } from "../forms/Labelled";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { DiscardButton } from "../ui/DiscardButton";
import { plural } from "../ui/format";
import { Failure, Notice } from "../ui/Notice";
import type { Edits } from "./edits";
import { ReviewButton } from "./ReviewButton";

const WAIT_SECONDS = 15;
const MOST_VERSIONS = 10_000;

/** Waits for the run, which may have to wait for a load. One that fails is thrown. */
async function finish(path: string, json?: unknown): Promise<Run> {
  const query = { wait: WAIT_SECONDS };
  let run = await ask<Run>(path, { method: "POST", query, json });
  while (!run.endedAt) run = await ask<Run>(route`api/runs/${run.id}`, { query });
  if (run.status === "succeeded") return run;
  throw new Error(`Nothing was changed. ${run.error?.message ?? "The run was cancelled."}`);
}

interface EditButtonsProps {
  id: string;
  layout: Layout;
  edits: Edits;
  selected: JsonObject | undefined;
  onChanged: () => void;
}

export function EditButtons({ id, layout, edits, selected, onChanged }: EditButtonsProps) {
  const [isAdding, setAdding] = useState(false);
  const saving = useMutation({
    mutationFn: (undone: Run | undefined) =>
      undone
        ? finish(route`api/runs/${undone.id}/undo`)
        : finish(route`api/objects/${id}/edits`, edits.request()),
    onSuccess(_, undone) {
      if (!undone) edits.clear();
      onChanged();
    },
  });
  const { data: run } = saving;
  const isDoomed = !!selected && edits.of(selected)?.change === "delete";
  return (
    <>
      <Button icon={Plus} onClick={() => setAdding(true)}>
        Add row
      </Button>
      <Button
        icon={isDoomed ? Undo2 : Trash2}
        disabled={!selected}
        onClick={() => selected && edits.toggleDelete(selected)}
      >
        {isDoomed ? "Keep row" : "Delete row"}
      </Button>
      {edits.size > 0 && (
        <>
          <ReviewButton edits={edits} />
          <DiscardButton noun="edit" size={edits.size} onDiscard={edits.clear} />
          <Button icon={Save} tone="primary" onClick={() => saving.mutate(undefined)}>
            Save {plural(edits.size, "edit")}
          </Button>
        </>
      )}
      {saving.isPending && (
        <Dialog title="Saving…" onClose={() => {}} actions={<></>}>
          <p>If a load is writing to {id}, this waits for its turn.</p>
        </Dialog>
      )}
      <Failure error={saving.error} />
      {run && (
        <Notice
          tone="info"
          onClose={saving.reset}
          action={
            !run.undoOf && (
              <Button icon={Undo2} onClick={() => saving.mutate(run)}>
                Undo
              </Button>
            )
          }
        >
          {run.undoOf ? "Undone." : "Saved."}{" "}
          <Link href={route`/runs/${run.id}/changes`}>See the changes</Link>
        </Notice>
      )}
      {isAdding && (
        <NewRowDialog id={id} layout={layout} edits={edits} onClose={() => setAdding(false)} />
      )}
    </>
  );
}

function NewRowDialog({
  id,
  layout,
  edits,
  onClose,
}: Pick<EditButtonsProps, "id" | "layout" | "edits"> & { onClose: () => void }) {
  const [row, setRow] = useState<JsonObject>({});
  const adding = useMutation({
    async mutationFn() {
      const key = layout.key.map((field) => asText(own(row, field)));
      if (key.includes("")) throw new Error(`It needs its key: ${layout.key.join(", ")}.`);
      // Saving would refuse it too.
      const stored = await ask<Page<JsonObject>>(route`api/objects/${id}/rows`, {
        query: { key, limit: MOST_VERSIONS },
      });
      const startOf = (version: JsonObject) =>
        layout.period && asText(own(version, layout.period.start));
      if (stored.items.some((version) => startOf(version) === startOf(row)) || edits.of(row))
        throw new Error("There is such a row already. Edit it in the list.");
      edits.add(row);
      onClose();
    },
  });
  return (
    <Dialog
      title="New row"
      size="medium"
      onClose={onClose}
      onSubmit={() => adding.mutate()}
      actions={
        <>
          <Failure error={adding.error} />
          <Button onClick={onClose}>Cancel</Button>
          <Button tone="primary" type="submit">
            Add
          </Button>
        </>
      }
    >
      <div className="columns">
        {layout.fields.map((field) => (
          <Labelled
            key={field.id}
            label={field.name || field.id}
            isRequired={layout.key.includes(field.id)}
          >
            {(control) => (
              <TextInput
                {...control}
                placeholder={field.type ?? undefined}
                value={asText(own(row, field.id))}
                onText={(text) => setRow(setAt(row, [field.id], text || undefined))}
              />
            )}
          </Labelled>
        ))}
      </div>
    </Dialog>
  );
}
