import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronDown, ChevronUp, CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import { ApiError } from "../api/client";
import { previewStep } from "../api/tasks";
import type { Samples } from "../api/tasks";
import { asObjects, asText, own, parsePath, setAt, writeJson } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { useDraft } from "../editor/draft";
import { inPlainWords } from "../editor/plainWords";
import { Select, TextInput } from "../forms/inputs";
import { labelOf } from "../forms/labels";
import { PathInput } from "../forms/references";
import { idOf, inputsOf, outputsOf, reachOf, referenceTo, stepAt, stepsOf } from "../graph/ports";
import type { PortAt } from "../graph/ports";
import { PreviewGrid } from "../rows/PreviewGrid";
import { IconButton } from "../ui/Button";
import { Loaded, Notice } from "../ui/Notice";
import { Tabs } from "../ui/Tabs";
import { useSettled } from "../ui/useSettled";
import { useDesign } from "./design";

export type DrawerTab = "problems" | "preview" | undefined;

interface DrawerProps {
  tab: DrawerTab;
  onTab: (tab: DrawerTab) => void;
  output: PortAt | undefined;
  onSamples: (samples: Samples) => void;
  /** Shows the place of a problem. */
  onShow: (path: string) => void;
}

export function Drawer({ tab, onTab, output, onSamples, onShow }: DrawerProps) {
  const { value: task, problems, readOnly } = useDraft();
  const { check, preview } = useDesign();
  const warnings = check?.warnings ?? [];
  const tabs = [
    {
      id: "problems",
      label: "Problems",
      badge: problems.length || warnings.length,
      isAlarming: problems.length > 0,
    },
    ...(readOnly ? [] : [{ id: "preview", label: "Preview" }]),
  ];
  const step = output && stepAt(task, output.step);
  return (
    <section className={tab ? "drawer open" : "drawer"} aria-label="Problems and preview">
      <header className="toolbar">
        <Tabs label="Drawer" tabs={tabs} current={tab} onChoose={(id) => onTab(id as DrawerTab)} />
        {tab === "preview" && output && step && (
          <Select
            aria-label="Output to preview"
            value={String(output.port)}
            options={outputsOf(step).map(({ name }, port) => ({
              value: String(port),
              label: `${idOf(step)}.${name}`,
            }))}
            onChoose={(port) => preview({ ...output, port: Number(port) })}
          />
        )}
        <span className="spacer" />
        <IconButton
          icon={tab ? ChevronDown : ChevronUp}
          label={tab ? "Close the drawer" : "Open the drawer"}
          onClick={() => onTab(tab ? undefined : "problems")}
        />
      </header>
      {tab === "problems" && (
        <ul className="problem-list">
          {problems.map(({ path, message }, index) => (
            <li key={index}>
              <button type="button" onClick={() => onShow(path)}>
                <CircleAlert aria-hidden data-hue="red" />
                <code>{placeOf(task, path)}</code>
                <span>{message}</span>
              </button>
            </li>
          ))}
          {warnings.map((warning, index) => (
            <li key={index}>
              <p>
                <TriangleAlert aria-hidden data-hue="amber" />
                {warning}
              </p>
            </li>
          ))}
          {check && problems.length + warnings.length === 0 && (
            <li>
              <p>
                <CircleCheck aria-hidden data-hue="green" />
                No problems.
              </p>
            </li>
          )}
        </ul>
      )}
      {tab === "preview" && (
        <>
          <SampleValues onSamples={onSamples} />
          {output ? (
            <Records key={output.step} output={output} />
          ) : (
            <p className="placeholder">
              Select a step to see its first 100 records. Nothing is written.
            </p>
          )}
        </>
      )}
    </section>
  );
}

/** A problem's place as the designer names it, such as `all › I2 › qty`. */
function placeOf(task: JsonObject, path: string): string {
  const [list, index, ...rest] = parsePath(path);
  if (list !== "steps" || typeof index !== "number") return path || "task";
  const step = stepAt(task, index);
  const input = rest[0] === "inputs" ? inputsOf(step)[Number(rest[1])] : undefined;
  const inner = (input ? rest.slice(2) : rest).flatMap((part, depth, all) => {
    if (typeof part === "number") return [String(part + 1)];
    // The keys of a map are fields, and keep their spelling.
    return part === "from" || part === "map"
      ? []
      : [all[depth - 1] === "map" ? part : labelOf(part)];
  });
  return [idOf(step) || `Step ${index + 1}`, ...(input ? [input.name] : []), ...inner].join(" › ");
}

function SampleValues({ onSamples }: { onSamples: (samples: Samples) => void }) {
  const { samples } = useDesign();
  const parameters = asObjects(useDraft().value.parameters).filter(
    (parameter) => parameter.id != null,
  );
  if (parameters.length === 0) return null;
  return (
    <div className="toolbar bar samples">
      {parameters.map((parameter, index) => {
        const id = asText(parameter.id);
        const Input = parameter.type === "file" ? PathInput : TextInput;
        return (
          <div key={index} className="row">
            <code>${id}</code>
            <Input
              aria-label={`Sample of ${id}`}
              placeholder={asText(parameter.default) || "A value to try"}
              value={own(samples, id) ?? ""}
              onText={(text) => onSamples({ ...samples, [id]: text })}
            />
          </div>
        );
      })}
    </div>
  );
}

/** The step and those that feed it, so that an edit elsewhere does not repeat the preview. */
function upTo(task: JsonObject, step: number): JsonObject {
  const needed = reachOf(task, step, "upstream");
  const steps = stepsOf(task)
    .filter((_, index) => needed.has(index))
    .map((each) => setAt(each, ["position"], undefined));
  return { kind: "task", parameters: task.parameters, steps };
}

function Records({ output }: { output: PortAt }) {
  const task = useSettled(useDraft().value, 500);
  const samples = useSettled(useDesign().samples, 500);
  const part = upTo(task, output.step);
  const step = referenceTo(stepAt(task, output.step), output.port);
  const preview = useQuery({
    queryKey: ["objects", "preview", step, samples, writeJson(part)],
    queryFn: ({ signal }) => previewStep(part, step, samples, signal),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: true,
    gcTime: 0,
  });
  if (preview.error instanceof ApiError && preview.error.problems.length > 0) {
    return (
      <Notice tone="warning" title="No preview yet">
        {preview.error.problems.map(inPlainWords).map(({ path, message }, index) => (
          <p key={index}>
            <code>{placeOf(part, path)}</code> {message}
          </p>
        ))}
      </Notice>
    );
  }
  return <Loaded query={preview}>{(records) => <PreviewGrid preview={records} />}</Loaded>;
}
