import { Trash2 } from "lucide-react";
import { useLayout } from "../api/objects";
import { identifierProblem } from "../definition/identifiers";
import { asList, asText, own, parsePath } from "../definition/json";
import { propertyOf, useSchema } from "../definition/schema";
import type { Schema } from "../definition/schema";
import { isProvider, keepsPosition, stepTypeOf, STRUCTURE_KEYS } from "../definition/stepTypes";
import { problemsAt, problemsUnder, useDraft } from "../editor/draft";
import { Rename } from "../forms/inputs";
import { Hint, Labelled, ProblemLines, Section } from "../forms/Labelled";
import { labelOf } from "../forms/labels";
import { Properties, Property } from "../forms/Properties";
import { ScopeContext } from "../forms/scope";
import { warningsOn } from "../graph/graph";
import { idOf, stepAt, stepPath, stepsOf } from "../graph/ports";
import { iconOf } from "../graph/stepIcons";
import { entryOf, ROLES } from "../graph/stepKinds";
import { IconButton } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { inputFields, outputFields, parametersOf, useDesign } from "./design";
import { renameStep } from "./edits";
import { fittingKeys } from "./fittingKeys";
import { InputList, OutputList } from "./PortList";
import { Position } from "./Position";

/** What a step reads or writes, and how, comes before the finer points. */
const LEADING = [
  "object",
  "file",
  "class",
  "method",
  "snapshot",
  "intersectingPeriods",
  "untilNext",
  "skipRedundant",
  "closeMissing",
  "maxDeletes",
  "clear",
  "allowEmpty",
];

export function StepPanel({ index, onRemove }: { index: number; onRemove: () => void }) {
  const { value: task, problems, readOnly, update } = useDraft();
  const step = stepAt(task, index);
  const path = stepPath(index);
  const { schema, role } = stepTypeOf(step);
  const { label, icon } = entryOf(step);
  const Icon = iconOf(role, icon);
  const warnings = warningsOn(step, useDesign().check?.stepWarnings);
  // Problems with keys that have no control to show them.
  const homeless = problemsUnder(problems, path).flatMap(({ path: place, message }) => {
    const key = String(parsePath(place)[path.length] ?? "");
    const hasControl = own(schema.properties, key) && !["id", "type", "position"].includes(key);
    return hasControl ? [] : [{ message: key ? `${key}: ${message}` : message }];
  });
  return (
    <aside className="panel" aria-label="Properties">
      <header>
        <span className="emblem" data-hue={ROLES[role].hue}>
          <Icon aria-hidden />
        </span>
        <h2>{label}</h2>
        {!readOnly && (
          <IconButton icon={Trash2} label="Delete step" keys="Del" onClick={onRemove} />
        )}
      </header>
      <div className="panel-body stack">
        <Hint text={schema.description} />
        <ProblemLines problems={homeless} />
        <div className="columns">
          <Properties schema={schema} path={path} keys={["name"]} />
          <Rename
            label="Identifier"
            value={idOf(step)}
            disabled={readOnly}
            refusal={(id) => identifierProblem(id, stepsOf(task).map(idOf).toSpliced(index, 1))}
            onRename={(id) => update((latest) => renameStep(latest, index, id))}
          />
        </div>
        <Properties schema={schema} path={path} keys={["note"]} />
        <InputList index={index} />
        <OutputList index={index} />
        {warnings.length > 0 && (
          <Notice tone="warning">
            {warnings.map((warning, position) => (
              <p key={position}>{warning}</p>
            ))}
          </Notice>
        )}
        <Options index={index} schema={schema} />
        {keepsPosition(step) && <Position task={asText(task.id)} step={idOf(step)} />}
      </div>
    </aside>
  );
}

function Options({ index, schema }: { index: number; schema: Schema }) {
  const { value: task } = useDraft();
  const { check } = useDesign();
  const root = useSchema();
  const step = stepAt(task, index);
  const path = stepPath(index);
  const layout = useLayout(asText(step.object)).data;
  const fits = fittingKeys(root, step, layout);
  // A key that has a value is shown even if it does not fit, so that it can be cleared.
  const keys = [...new Set([...LEADING, ...Object.keys(schema.properties ?? {})])].filter(
    (key) =>
      own(schema.properties, key) &&
      !STRUCTURE_KEYS.includes(key) &&
      (fits[key] !== false || step[key] != null),
  );
  const isGroup = (key: string) => !!propertyOf(root, schema, key).properties;
  const fields = (isProvider(step) ? outputFields : inputFields)(task, check, {
    step: index,
    port: 0,
  });
  const parameters = parametersOf(task);

  function option(key: string) {
    const property = propertyOf(root, schema, key);
    const props = {
      path: [...path, key],
      label: labelOf(key),
      isRequired: schema.required?.includes(key),
    };
    switch (key) {
      case "clear":
        return (
          <Property
            key={key}
            {...props}
            schema={{ ...property, default: step.file != null || layout?.kind === "document" }}
          />
        );
      case "key":
        return <MatchKey key={key} index={index} schema={property} />;
      case "match":
        return (
          <ScopeContext
            key={key}
            value={{
              keys: fields,
              fields: inputFields(task, check, { step: index, port: 1 }),
              parameters,
            }}
          >
            <Property {...props} schema={property} />
          </ScopeContext>
        );
      case "scope":
      case "asOf":
      case "snapshot":
      case "closeMissing":
        // These are worked out once, before any record.
        return (
          <ScopeContext key={key} value={{ keys: layout?.fields, fields: [], parameters }}>
            <Property {...props} schema={property} />
          </ScopeContext>
        );
      default:
        return <Property key={key} {...props} schema={property} />;
    }
  }

  const plain = keys.filter((key) => !isGroup(key));
  return (
    <ScopeContext value={{ fields, parameters }}>
      {plain.length > 0 && <Section title="Options">{plain.map(option)}</Section>}
      {keys.filter(isGroup).map(option)}
    </ScopeContext>
  );
}

/** An empty key means something else than none: records are appended. */
function MatchKey({ index, schema }: { index: number; schema: Schema }) {
  const { value: task, problems, readOnly, set } = useDraft();
  const { key } = stepAt(task, index);
  const path = [...stepPath(index), "key"];
  const appends = key != null && asList(key).length === 0;
  return (
    <>
      {!appends && <Property schema={schema} path={path} label="Match on" />}
      <Labelled
        label="Append every record"
        isCheckbox
        problems={appends ? problemsAt(problems, path) : []}
      >
        {(control) => (
          <input
            {...control}
            type="checkbox"
            disabled={readOnly}
            checked={appends}
            onChange={() => set(path, appends ? undefined : [])}
          />
        )}
      </Labelled>
    </>
  );
}
