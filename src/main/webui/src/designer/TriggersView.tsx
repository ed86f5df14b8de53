import { CalendarClock, FileDown, Plus, Trash2, Zap } from "lucide-react";
import { useState } from "react";
import { asList, asObjects, asText, getAt } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { kindSchema, propertyOf, resolve, useSchema } from "../definition/schema";
import { problemsAt, useDraft } from "../editor/draft";
import { Select } from "../forms/inputs";
import { Labelled, ProblemLines } from "../forms/Labelled";
import { Properties, Property } from "../forms/Properties";
import { ScopeContext } from "../forms/scope";
import { stepsOf } from "../graph/ports";
import { EventList } from "../monitor/EventList";
import { RouteTable } from "../monitor/RouteTable";
import { IconButton } from "../ui/Button";
import { MenuButton } from "../ui/Menu";
import { parametersOf, RAISED_KEYS } from "./design";

const ON_EVENT = { label: "On an event", icon: Zap, keys: ["event"], blank: {} };
const TRIGGERS = [
  {
    label: "On a schedule",
    icon: CalendarClock,
    keys: ["cron", "zone"],
    blank: { cron: "0 6 * * *" },
  },
  {
    label: "On a dropped file",
    icon: FileDown,
    keys: ["file", "parameter", "settle", "moveTo", "moveFailedTo"],
    blank: { file: "inbox/*.csv" },
  },
  ON_EVENT,
];
const SCHEDULES = [
  { value: "*/15 * * * *", label: "Every 15 minutes" },
  { value: "0 * * * *", label: "Every hour" },
  { value: "0 6 * * *", label: "Every day at 06:00" },
  { value: "0 6 * * 1-5", label: "Monday to Friday at 06:00" },
  { value: "0 6 * * 1", label: "Every Monday at 06:00" },
  { value: "0 6 1 * *", label: "The first of each month at 06:00" },
];
const EVENT_FIELDS = ["id", "event", "task", "run", "step", "errors"].map((id) => ({ id }));
const RAISINGS_SHOWN = 5;

/** The events that a task waits for or raises. */
function eventsOf(task: JsonObject): string[] {
  const named = [
    ...asObjects(task.triggers).map((trigger) => trigger.event),
    ...RAISED_KEYS.map((key) => task[key]),
    ...stepsOf(task).map((step) => getAt(step, ["onError", "event"])),
  ];
  return [...new Set(named.map(asText).filter(Boolean))];
}

function Trigger({ trigger, index }: { trigger: JsonObject; index: number }) {
  const { value: task, problems, readOnly, set } = useDraft();
  const root = useSchema();
  const schema = resolve(root, propertyOf(root, kindSchema(root, "task"), "triggers").items);
  const told = TRIGGERS.find(({ keys }) => keys.some((key) => trigger[key] != null));
  // Clearing its only key, on the way to typing another value, must not change its form.
  const [kind, setKind] = useState(told ?? ON_EVENT);
  if (told && told !== kind) setKind(told);
  const path = ["triggers", index];
  const parameters = parametersOf(task);
  const keys = [...new Set([...kind.keys, ...Object.keys(trigger)])].filter(
    (key) => key !== "parameters",
  );
  const remove = () => set(asList(task.triggers).length > 1 ? path : ["triggers"], undefined);
  return (
    <section className="card form stack" aria-label={kind.label}>
      <div className="toolbar">
        <kind.icon aria-hidden data-hue="teal" />
        <h3>{kind.label}</h3>
        <span className="spacer" />
        {!readOnly && <IconButton icon={Trash2} label="Remove trigger" onClick={remove} />}
      </div>
      <ProblemLines problems={problemsAt(problems, path)} />
      <div className="columns">
        {kind.keys.includes("cron") && (
          <Labelled label="How often">
            {(control) => (
              <Select
                {...control}
                value={SCHEDULES.find(({ value }) => value === trigger.cron)?.value ?? ""}
                none="As the schedule says"
                options={SCHEDULES}
                disabled={readOnly}
                onChoose={(cron) => cron && set([...path, "cron"], cron)}
              />
            )}
          </Labelled>
        )}
        {keys.map((key) =>
          key === "parameter" ? (
            <ScopeContext key={key} value={{ fields: parameters, parameters: [] }}>
              <Property
                schema={{ ...propertyOf(root, schema, key), format: "field" }}
                path={[...path, key]}
                label="Parameter"
              />
            </ScopeContext>
          ) : (
            <Properties key={key} schema={schema} path={path} keys={[key]} />
          ),
        )}
      </div>
      {(parameters.length > 0 || trigger.parameters != null) && (
        <ScopeContext
          value={{
            keys: parameters,
            fields: kind === ON_EVENT ? EVENT_FIELDS : [],
            parameters: [],
          }}
        >
          <Properties schema={schema} path={path} keys={["parameters"]} />
        </ScopeContext>
      )}
    </section>
  );
}

export function TriggersView({ saved }: { saved: JsonObject }) {
  const { value: task, readOnly, set } = useDraft();
  const schema = kindSchema(useSchema(), "task");
  const triggers = asObjects(task.triggers);
  const items = TRIGGERS.map(({ label, icon, blank }) => ({
    label,
    icon,
    run: () => set(["triggers"], [...triggers, blank]),
  }));
  return (
    <div className="content narrow">
      <section className="stack">
        <div className="toolbar">
          <h2>What starts it</h2>
          <span className="spacer" />
          {!readOnly && (
            <MenuButton icon={Plus} items={items}>
              Add trigger
            </MenuButton>
          )}
        </div>
        {triggers.length === 0 && (
          <p className="card placeholder">
            It runs only when someone starts it. A trigger starts it on a schedule, a dropped file
            or an event.
          </p>
        )}
        {triggers.map((trigger, index) => (
          <Trigger key={`${index} of ${triggers.length}`} trigger={trigger} index={index} />
        ))}
      </section>
      <section className="stack">
        <h2>What it raises</h2>
        <div className="card form columns">
          <Properties schema={schema} path={[]} keys={RAISED_KEYS} />
        </div>
      </section>
      {eventsOf(saved).map((event) => (
        <section key={event} className="stack">
          <h2>Event {event}</h2>
          <EventList event={event} limit={RAISINGS_SHOWN} />
        </section>
      ))}
      {saved.id != null && (
        <section className="stack">
          <h2>Live routes</h2>
          <RouteTable task={asText(saved.id)} />
        </section>
      )}
    </div>
  );
}
