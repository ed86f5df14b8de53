import { useMutation } from "@tanstack/react-query";
import { FlaskConical, Play, Upload, X } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { ask, route } from "../api/client";
import type { Run } from "../api/types";
import { asObjects, asText, own } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { Select, TextInput } from "../forms/inputs";
import { Labelled } from "../forms/Labelled";
import type { ControlProps } from "../forms/Labelled";
import { PathInput } from "../forms/references";
import { Button, FileButton, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { bytes } from "../ui/format";
import { Failure } from "../ui/Notice";
import { runHref } from "./runs";

export type Given = Record<string, string | File>;

/** What each run was started with here, files included, so that a dry run can be repeated for real. */
export const givenTo = new Map<string, Given>();

const INPUT_TYPES: Record<string, string> = { date: "date", datetime: "datetime-local" };

function startRun(task: string, given: Given, dryRun: boolean): Promise<Run> {
  const parts = Object.entries(given);
  const body = new FormData();
  for (const [id, value] of parts) body.append(id, value);
  const hasFiles = parts.some(([, value]) => value instanceof File);
  return ask(route`api/tasks/${task}/runs`, {
    method: "POST",
    query: { dryRun },
    ...(hasFiles ? { body } : { json: { parameters: given } }),
  });
}

interface ValueInputProps extends ControlProps {
  parameter: JsonObject;
  value: string | File;
  onChange: (value: string | File) => void;
}

function ValueInput({ parameter, value, onChange, ...control }: ValueInputProps) {
  const type = asText(parameter.type);
  const fallback = asText(parameter.default);
  if (value instanceof File) {
    return (
      <div className="chips">
        <span className="chip">
          {value.name} <span className="muted">{bytes(value.size)}</span>
          <IconButton icon={X} label={`Remove ${value.name}`} onClick={() => onChange("")} />
        </span>
      </div>
    );
  }
  if (type === "file") {
    return (
      <div className="row">
        <FileButton icon={Upload} onFiles={([file]) => file && onChange(file)}>
          Send a file
        </FileButton>
        <PathInput
          {...control}
          placeholder={fallback || "or a path in the files folder"}
          value={value}
          onText={onChange}
        />
      </div>
    );
  }
  if (type === "boolean") {
    return (
      <Select
        {...control}
        value={value}
        none={fallback ? "Default" : "Choose…"}
        options={[
          { value: "true", label: "Yes" },
          { value: "false", label: "No" },
        ]}
        onChoose={onChange}
      />
    );
  }
  return (
    <TextInput
      {...control}
      type={own(INPUT_TYPES, type) ?? "text"}
      step={type === "datetime" ? 1 : undefined}
      placeholder={fallback}
      value={value}
      onText={onChange}
    />
  );
}

interface StartDialogProps {
  task: JsonObject;
  dryRun: boolean;
  given: Given;
  onClose: () => void;
}

export function StartDialog({ task, dryRun, given, onClose }: StartDialogProps) {
  const [, navigate] = useLocation();
  const [values, setValues] = useState(given);
  const [isDry, setDry] = useState(dryRun);
  const [hasTried, setTried] = useState(false);
  const parameters = asObjects(task.parameters).map((parameter) => {
    const id = asText(parameter.id);
    const value = own(values, id) ?? "";
    return { parameter, id, value, isMissing: value === "" && parameter.default == null };
  });
  const starting = useMutation({
    mutationFn: (chosen: Given) => startRun(asText(task.id), chosen, isDry),
    onSuccess(run, chosen) {
      givenTo.set(run.id, chosen);
      onClose();
      navigate(runHref(run.id));
    },
  });
  function submit() {
    setTried(true);
    if (parameters.some(({ isMissing }) => isMissing)) return;
    starting.mutate(
      Object.fromEntries(
        parameters.filter(({ value }) => value !== "").map(({ id, value }) => [id, value]),
      ),
    );
  }
  return (
    <Dialog
      title={`Run ${asText(task.name) || asText(task.id)}`}
      onClose={onClose}
      onSubmit={submit}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            tone="primary"
            icon={isDry ? FlaskConical : Play}
            disabled={starting.isPending}
            data-autofocus={parameters.length === 0 || undefined}
          >
            {isDry ? "Start dry run" : "Start run"}
          </Button>
        </>
      }
    >
      {parameters.map(({ parameter, id, value, isMissing }) => (
        <Labelled
          key={id}
          label={id}
          isRequired={parameter.default == null}
          hint={
            parameter.default == null
              ? undefined
              : `Left empty, it is ${asText(parameter.default)}.`
          }
          problems={
            hasTried && isMissing ? [{ message: "This has no default, so it needs a value." }] : []
          }
        >
          {(control) => (
            <ValueInput
              {...control}
              parameter={parameter}
              value={value}
              onChange={(next) => setValues({ ...values, [id]: next })}
            />
          )}
        </Labelled>
      ))}
      <Labelled
        label="Dry run"
        isCheckbox
        hint="Gives the counts, errors and changes of a real run, and changes nothing."
      >
        {(control) => (
          <input
            {...control}
            type="checkbox"
            checked={isDry}
            onChange={({ target }) => setDry(target.checked)}
          />
        )}
      </Labelled>
      <Failure error={starting.error} />
    </Dialog>
  );
}
