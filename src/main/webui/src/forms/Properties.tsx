import { ArrowLeftRight, Plus, Trash2 } from "lucide-react";
import { use } from "react";
import type { ReactNode } from "react";
import { asList, asObject, getAt, pathText } from "../definition/json";
import type { Json, Path } from "../definition/json";
import { isFieldList, propertyOf, resolve, typesOf, useSchema } from "../definition/schema";
import type { Schema } from "../definition/schema";
import { problemsAt, problemsUnder, useDraft } from "../editor/draft";
import { Button, IconButton } from "../ui/Button";
import { Control, isCheckbox } from "./Control";
import { FieldList } from "./FieldList";
import { Adder } from "./inputs";
import { Hint, Labelled, ProblemLines, Section } from "./Labelled";
import { labelOf } from "./labels";
import { ScopeContext } from "./scope";

/** Other groups start closed until they hold something. */
const OPEN_GROUPS = ["onError", "period", "password"];

/** Where the label says all that the description does. */
const SELF_EVIDENT =
  /(^|\.)(note|browser|clear|nulls|function|text|excel|json|xml|onError|export|user)$|^(steps\[\d+]\.)?name$|^parameters\[\d+]\.id$/;
const hintOf = (schema: Schema, path: Path) =>
  SELF_EVIDENT.test(pathText(path)) ? undefined : schema.description;

interface PropertiesProps {
  /** Of the record that holds the properties. */
  schema: Schema;
  path: Path;
  /** In this order. By default all, but for those to omit. */
  keys?: string[];
  omit?: string[];
}

/** A form for a record, drawn from its schema. */
export function Properties({ schema, path, keys, omit = [] }: PropertiesProps) {
  const root = useSchema();
  const all = Object.keys(schema.properties ?? {});
  return (keys ?? all)
    .filter((key) => all.includes(key) && !omit.includes(key))
    .map((key) => (
      <Property
        key={key}
        schema={propertyOf(root, schema, key)}
        path={[...path, key]}
        label={labelOf(key)}
        isRequired={schema.required?.includes(key)}
      />
    ));
}

interface PropertyProps {
  schema: Schema;
  path: Path;
  label: string;
  isRequired?: boolean;
}

export function Property(props: PropertyProps) {
  const { schema, path, label, isRequired } = props;
  const { value, problems } = useDraft();
  const items = resolve(useSchema(), schema.items);
  if (isFieldList(schema)) return <FieldList label={label} path={path} />;
  if (schema.properties) {
    const isUsed = getAt(value, path) != null;
    return (
      <Section
        title={label}
        isOpen={isUsed || OPEN_GROUPS.includes(String(path.at(-1)))}
        problemCount={problemsUnder(problems, path).length}
      >
        <Hint text={hintOf(schema, path)} /> <ProblemLines problems={problemsAt(problems, path)} />
        <div className="columns">
          {/* Nothing in a group is required until the group is used. */}
          <Properties schema={isUsed ? schema : { ...schema, required: [] }} path={path} />
        </div>
      </Section>
    );
  }
  if (items.properties) {
    return (
      <Entries {...props} blank={{}} entry={(at) => <Properties schema={items} path={at} />} />
    );
  }
  if (typesOf(items).includes("array")) {
    const inner = { ...items, format: schema.format };
    return (
      <Entries
        {...props}
        blank={[]}
        entry={(at, name) => <Control schema={inner} path={at} label={name} aria-label={name} />}
      />
    );
  }
  if (typeof schema.additionalProperties === "object") {
    return <Pairs {...props} values={{ ...schema.additionalProperties, format: schema.format }} />;
  }
  return (
    <Labelled
      label={label}
      hint={hintOf(schema, path)}
      problems={problemsUnder(problems, path)}
      isRequired={isRequired}
      isCheckbox={isCheckbox(schema)}
    >
      {(control) => <Control {...control} schema={schema} path={path} label={label} />}
    </Labelled>
  );
}

function Group({ schema, path, label, children }: PropertyProps & { children: ReactNode }) {
  return (
    <fieldset className="labelled">
      <legend className="label">{label}</legend>
      {children}
      <ProblemLines problems={problemsAt(useDraft().problems, path)} />
      <Hint text={schema.description} />
    </fieldset>
  );
}

interface EntriesProps extends PropertyProps {
  blank: Json;
  entry: (path: Path, name: string) => ReactNode;
}

/** A list whose entries each have a small form. */
export function Entries({ blank, entry, ...props }: EntriesProps) {
  const { path, label } = props;
  const { value, problems, readOnly, set } = useDraft();
  const entries = asList(getAt(value, path));
  const problemsOf = Array.isArray(blank) ? problemsUnder : problemsAt;
  return (
    <Group {...props}>
      {entries.map((_, index) => (
        <div key={index} className="entry" role="group" aria-label={`${label} ${index + 1}`}>
          <div className="stack">
            {entry([...path, index], `${label} ${index + 1}`)}
            <ProblemLines problems={problemsOf(problems, [...path, index])} />
          </div>
          {!readOnly && (
            <IconButton
              icon={Trash2}
              label="Remove"
              onClick={() =>
                set(path, entries.length > 1 ? entries.toSpliced(index, 1) : undefined)
              }
            />
          )}
        </div>
      ))}
      {!readOnly && (
        <Button
          className="add"
          icon={Plus}
          aria-label={`Add to ${label.toLowerCase()}`}
          onClick={() => set(path, [...entries, blank])}
        >
          Add
        </Button>
      )}
    </Group>
  );
}

function Pairs({ values, ...props }: PropertyProps & { values: Schema }) {
  const { path, label } = props;
  const { value, problems, readOnly, set } = useDraft();
  const scope = use(ScopeContext);
  const keys = Object.keys(asObject(getAt(value, path)));
  const offered = (scope.keys ?? scope.fields).map((field) => field.id);
  // A scope's field may have the bounds of a range in place of one value.
  const bounds = Object.keys(values.properties ?? {});
  const isRange = (key: string) =>
    bounds.some((bound) => bound in asObject(getAt(value, [...path, key])));
  const input = (at: Path, name: string, keepsEmpty: boolean) => (
    <Labelled key={name} label={name} problems={problemsAt(problems, at)}>
      {(control) => (
        <Control {...control} schema={values} path={at} label={name} keepsEmpty={keepsEmpty} />
      )}
    </Labelled>
  );
  return (
    <Group {...props}>
      {keys.map((key) => (
        <div key={key} className="entry">
          {isRange(key) ? (
            <div>
              {bounds.map((bound) => input([...path, key, bound], `${key} ${bound}`, false))}
              <ProblemLines problems={problemsAt(problems, [...path, key])} />
            </div>
          ) : (
            input([...path, key], key, true)
          )}
          {!readOnly && bounds.length > 0 && (
            <IconButton
              icon={ArrowLeftRight}
              label={`Give ${key} ${isRange(key) ? "one value" : "a range"}`}
              onClick={() => set([...path, key], isRange(key) ? "" : { from: "" })}
            />
          )}
          {!readOnly && (
            <IconButton
              icon={Trash2}
              label={`Remove ${key}`}
              onClick={() => set([...path, key], undefined)}
            />
          )}
        </div>
      ))}
      {!readOnly && (
        <Adder
          aria-label={`Add to ${label.toLowerCase()}`}
          prompt={offered.length > 0 ? "Add…" : "Type a name, then press Enter"}
          options={offered.length > 0 ? offered.filter((key) => !keys.includes(key)) : undefined}
          onAdd={(key) => keys.includes(key) || set([...path, key], "")}
        />
      )}
    </Group>
  );
}
