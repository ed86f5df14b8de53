import { useMutation } from "@tanstack/react-query";
import { FlaskConical, Play, Upload, X } from "lucide-react";
import { useRef, useState } from "react";
import { useLocation } from "wouter";
import type { Problem, Run } from "../api/types";
import { asObjects, asText, own } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { keepsPosition } from "../definition/stepTypes";
import { Select, TextInput } from "../forms/inputs";
import { Labelled } from "../forms/Labelled";
import type { ControlProps } from "../forms/Labelled";
import { PathInput } from "../forms/references";
import { Button, FileButton, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { bytes } from "../ui/format";
import { Failure, Notice } from "../ui/Notice";
import { runHref, startRun } from "./runs";

export type Given = Record<string, string | File>;

const INPUT_TYPES: Record<string, string> = { date: "date", datetime: "datetime-local" };

function start(task: string, given: Given, dryRun: boolean, full: boolean): Promise<Run> {
  const parts = Object.entries(given);
  const body = new FormData();
  for (const [id, value] of parts) body.append(id, value);
  body.append("drover.extent", JSON.stringify({ full }));
  const hasFiles = parts.some(([, value]) => value instanceof File);
  return startRun(task, {
    query: { dryRun },
    ...(hasFiles ? { body } : { json: { parameters: given, full } }),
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
      name={asText(parameter.id)}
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
  /** Those that the designer shows. */
  problems?: Problem[];
  onClose: () => void;
}

export function StartDialog({ task, dryRun, given, problems = [], onClose }: StartDialogProps) {
  const [, navigate] = useLocation();
  const [values, setValues] = useState(given);
  const [isDry, setDry] = useState(dryRun);
  const [isFull, setFull] = useState(false);
  const [hasTried, setTried] = useState(false);
  // A date input whose text is no date has an empty value, like one that is left alone.
  const inputs = useRef<HTMLDivElement>(null);
  const [unreadable, setUnreadable] = useState<string[]>([]);
  const parameters = asObjects(task.parameters).map((parameter) => {
    const id = asText(parameter.id);
    const value = own(values, id) ?? "";
    return { parameter, id, value, isMissing: value === "" && parameter.default == null };
  });
  const starting = useMutation({
    mutationFn: (chosen: Given) => start(asText(task.id), chosen, isDry, isFull),
    onSuccess(run) {
      onClose();
      navigate(runHref(run.id));
    },
  });
  function submit() {
    setTried(true);
    const invalid = [...(inputs.current?.querySelectorAll("input") ?? [])]
      .filter(({ validity }) => validity.badInput)
      .map(({ name }) => name);
    setUnreadable(invalid);
    if (invalid.length > 0 || parameters.some(({ isMissing }) => isMissing)) return;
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
            disabled={starting.isPending || (problems.length > 0 && parameters.length === 0)}
            data-autofocus={parameters.length === 0 || undefined}
          >
            {isDry ? "Start dry run" : "Start run"}
          </Button>
        </>
      }
    >
      {problems.length > 0 && (
        <Notice
          tone="error"
          title={
            parameters.length > 0
              ? "With the values tried so far, the task has problems"
              : "The task has problems"
          }
        >
          {problems.map(({ message }, index) => (
            <p key={index}>{message}</p>
          ))}
        </Notice>
      )}
      <div ref={inputs} className="stack" hidden={parameters.length === 0}>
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
              unreadable.includes(id) && value === ""
                ? [
                    {
                      message:
                        parameter.type === "date"
                          ? "There is no such date."
                          : "Give a date that exists, and a time.",
                    },
                  ]
                : hasTried && isMissing
                  ? [{ message: "This has no default, so it needs a value." }]
                  : []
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
      </div>
      {asObjects(task.steps).some(keepsPosition) && (
        <Labelled
          label="Read everything"
          isCheckbox
          hint="Not only what is new since the last run."
        >
          {(control) => (
            <input
              {...control}
              type="checkbox"
              checked={isFull}
              onChange={() => setFull(!isFull)}
            />
          )}
        </Labelled>
      )}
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
