import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { ask, queryClient } from "../api/client";
import { createObject, deleteObject, useObjects } from "../api/objects";
import { previewStep } from "../api/tasks";
import type { Proposal } from "../api/types";
import { freeId, identifierProblem } from "../definition/identifiers";
import { asList, asObjects, asText } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { isConsumer } from "../definition/stepTypes";
import { retyped, textOf, withValue } from "../definition/work";
import type { Work } from "../definition/work";
import { TextInput } from "../forms/inputs";
import { Labelled } from "../forms/Labelled";
import { idOf, stepsOf } from "../graph/ports";
import { PreviewGrid } from "../rows/PreviewGrid";
import { runHref, startRun } from "../runs/runs";
import { objectHref } from "../tree/kinds";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { plural } from "../ui/format";
import { Failure, Loaded } from "../ui/Notice";
import { useSettled } from "../ui/useSettled";

interface Guess {
  table: Work;
  task: Work;
  records: number;
  /** With the reasons and doubts, as comments. */
  yaml: string;
}

/** What no guess can be sure of. */
const OPTIONS = [
  { key: "encoding", label: "Encoding", hint: "Of a text file, such as windows-1252." },
  { key: "header", label: "Header row", hint: "Its number, or false if there is none." },
  { key: "sheet", label: "Sheet", hint: "Of a workbook." },
];

type Options = Record<string, string | undefined>;

async function guess(file: string, options: Options): Promise<Guess> {
  const { yaml, records } = await ask<Proposal>("api/tasks/guess", {
    method: "POST",
    query: { ...options, file },
    patienceMs: Infinity,
  });
  const [table = "", task = ""] = yaml.split(/^---\n/m);
  return {
    table: retyped({ value: {} }, table),
    task: retyped({ value: {} }, task),
    records,
    yaml,
  };
}

/** The table is not there yet, so its fields stand in for it. */
function previewOf({ table, task }: Guess) {
  const steps = stepsOf(task.value).map((step): JsonObject =>
    isConsumer(step)
      ? {
          id: step.id,
          type: step.type,
          from: step.from,
          map: step.map,
          fields: table.value.fields,
          file: "preview.csv",
        }
      : step,
  );
  return previewStep({ ...task.value, steps }, idOf(steps.at(-1) ?? {}), {});
}

const taskOf = (table: string) => `load_${table}`.slice(0, 60);

/** Gives the task's identifier. */
async function create({ table, task }: Guess, id: string) {
  const steps = stepsOf(task.value).map((step) =>
    isConsumer(step) ? { ...step, object: id } : step,
  );
  const made = await createObject(id, { body: textOf(withValue(table, { ...table.value, id })) });
  try {
    await createObject(taskOf(id), {
      body: textOf(withValue(task, { ...task.value, id: taskOf(id), steps })),
    });
  } catch (error) {
    await deleteObject(id, made.version);
    throw error;
  }
  await queryClient.invalidateQueries({ queryKey: ["objects"], exact: true });
  return taskOf(id);
}

/** From a file to a table with types and a key, and a task that loads it. */
export default function LoadFileDialog({ path, onClose }: { path: string; onClose: () => void }) {
  const [, navigate] = useLocation();
  const [options, setOptions] = useState<Options>({});
  const settled = useSettled(options, 500);
  const guessed = useQuery({
    queryKey: ["guess", path, settled],
    queryFn: () => guess(path, settled),
    gcTime: 0,
  });
  const taken = useObjects().data?.map(({ id }) => id) ?? [];
  const [typed, setTyped] = useState<string>();
  const offered = asText(guessed.data?.table.value.id);
  const problemOf = (id: string) =>
    identifierProblem(id, taken) ?? identifierProblem(taskOf(id), taken);
  const id =
    typed ?? (offered && problemOf(offered) ? freeId(offered.slice(0, 50), taken, 2) : offered);
  const creating = useMutation({
    async mutationFn({ proposed, runs }: { proposed: Guess; runs: boolean }) {
      setTyped(id);
      const task = await create(proposed, id);
      navigate(runs ? runHref((await startRun(task, { json: {} })).id) : objectHref(task));
    },
  });
  const problem = creating.isPending ? undefined : problemOf(id);
  const disabled = !guessed.data || options !== settled || !!problem || creating.isPending;
  const go = (runs: boolean) => guessed.data && creating.mutate({ proposed: guessed.data, runs });
  return (
    <Dialog
      title={`Load ${path}`}
      size="wide"
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button disabled={disabled} onClick={() => go(false)}>
            Create
          </Button>
          <Button tone="primary" disabled={disabled} onClick={() => go(true)}>
            Create and load
          </Button>
        </>
      }
    >
      <div className="columns">
        {OPTIONS.map(({ key, label, hint }) => (
          <Labelled key={key} label={label} hint={hint}>
            {(control) => (
              <TextInput
                {...control}
                placeholder="Guessed"
                value={options[key] ?? ""}
                onText={(text) => setOptions({ ...options, [key]: text.trim() || undefined })}
              />
            )}
          </Labelled>
        ))}
      </div>
      <Loaded query={guessed}>
        {(proposed) => (
          <>
            <div className="columns">
              <Labelled
                label="New table"
                hint={`The task will be ${taskOf(id)}.`}
                problems={problem ? [{ message: problem }] : []}
              >
                {(control) => <TextInput {...control} value={id} onText={setTyped} />}
              </Labelled>
            </div>
            <Records path={path} proposed={proposed} />
          </>
        )}
      </Loaded>
      <Failure error={creating.error} />
    </Dialog>
  );
}

function Records({ path, proposed }: { path: string; proposed: Guess }) {
  const preview = useQuery({
    queryKey: ["guess", path, "preview", proposed.yaml],
    queryFn: () => previewOf(proposed),
    gcTime: 0,
  });
  const key = asList(proposed.table.value.key).map(asText);
  return (
    <>
      <p>
        {plural(proposed.records, "record")} of{" "}
        {plural(asObjects(proposed.table.value.fields).length, "field")}.{" "}
        {key.length > 0
          ? `The key is ${key.join(", ")}, so later loads add and update rows.`
          : "It has no key, so each load replaces the last. A key is guessed only from 10 records or more, in a column with a name such as id."}
      </p>
      <details>
        <summary>What was guessed, and why</summary>
        <pre className="guess-text">{proposed.yaml}</pre>
      </details>
      <div className="field-table">
        <Loaded query={preview}>{(records) => <PreviewGrid preview={records} />}</Loaded>
      </div>
    </>
  );
}
