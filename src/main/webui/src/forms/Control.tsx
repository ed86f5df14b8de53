import { use } from "react";
import { asList, asText, exactNumber, getAt, NUMBER } from "../definition/json";
import type { Json, Path } from "../definition/json";
import { typesOf } from "../definition/schema";
import type { Schema } from "../definition/schema";
import { useDraft } from "../editor/draft";
import { FormulaInput } from "./FormulaInput";
import { Chips, Select, TextInput } from "./inputs";
import type { ControlProps } from "./Labelled";
import { choiceLabel } from "./labels";
import { OptionsInput } from "./OptionsInput";
import { KindControl, ObjectControl, PathInput } from "./references";
import { ScopeContext } from "./scope";
import { SheetInput } from "./SheetInput";
import { SqlInput } from "./SqlInput";

const YES_NO = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

/** Here `2024` is a position, and `"2024"` the name of a sheet or column. */
const isTextOrNumber = (schema: Schema) => typesOf(schema).toSorted().join() === "integer,string";

/** What does not fit is kept as text, so that the service can say what is wrong with it. */
function valueOf(text: string, schema: Schema): Json {
  const types = typesOf(schema);
  if (isTextOrNumber(schema) && /^"\d+"$/.test(text)) return text.slice(1, -1);
  if (types.includes("array") && /^\d+(, ?\d+)+$/.test(text))
    return text.split(/, ?/).map(exactNumber);
  if (NUMBER.test(text) && (types.includes("integer") || types.includes("number")))
    return exactNumber(text);
  return types.includes("boolean") && /^(true|false)$/.test(text) ? text === "true" : text;
}

export const isCheckbox = (schema: Schema) =>
  typesOf(schema).join() === "boolean" && schema.default !== undefined;

interface Props extends ControlProps {
  schema: Schema;
  path: Path;
  label: string;
  /** For an entry of a map, which would vanish with its value. */
  keepsEmpty?: boolean;
}

/** The input for one value, or for a list of plain ones, as its schema and format call for. */
export function Control({ schema, path, label, keepsEmpty, ...control }: Props) {
  const { value: root, readOnly: disabled, set } = useDraft();
  const fieldIds = use(ScopeContext).fields.map((field) => field.id);
  const value = getAt(root, path);
  const isQuoted = isTextOrNumber(schema) && typeof value === "string" && /^\d+$/.test(value);
  const text = isQuoted
    ? `"${value}"`
    : Array.isArray(value)
      ? value.map(asText).join(", ")
      : asText(value);
  const fallback = asText(schema.default);
  const type = typesOf(schema).join();
  const key = path.at(-1);
  const setText = (typed: string) =>
    set(path, typed || keepsEmpty ? valueOf(typed, schema) : undefined);
  const choose = (chosen: string) => setText(chosen === fallback ? "" : chosen);
  const picksField = schema.format === "field" && fieldIds.length > 0;

  if (type === "array") {
    const items = asList(value);
    const isEntry = typeof key === "number";
    return (
      <Chips
        {...control}
        values={items.map(asText)}
        options={picksField ? fieldIds : undefined}
        disabled={disabled}
        onAdd={(item) => set(path, [...items, valueOf(item, schema.items ?? {})])}
        onRemove={(index) =>
          set(path, items.length > 1 || isEntry ? items.toSpliced(index, 1) : undefined)
        }
      />
    );
  }
  if (isCheckbox(schema)) {
    return (
      <input
        {...control}
        type="checkbox"
        disabled={disabled}
        checked={(value ?? schema.default) === true}
        onChange={({ target }) => choose(String(target.checked))}
      />
    );
  }
  if (type === "boolean") {
    return (
      <Select
        {...control}
        value={text}
        none="Default"
        options={YES_NO}
        disabled={disabled}
        onChoose={setText}
      />
    );
  }
  if (schema.enum) {
    const options = schema.enum
      .map(asText)
      .map((choice) => ({ value: choice, label: choiceLabel(choice) }));
    return (
      <Select
        {...control}
        value={text || fallback}
        none={fallback ? undefined : "Choose…"}
        options={options}
        disabled={disabled}
        onChoose={choose}
      />
    );
  }
  if (picksField) {
    return (
      <Select
        {...control}
        value={text}
        none="None"
        options={fieldIds.map((id) => ({ value: id }))}
        disabled={disabled}
        onChoose={setText}
      />
    );
  }
  switch (schema.format) {
    case "formula":
      return <FormulaInput label={label} path={path} keepsEmpty={keepsEmpty} />;
    case "object":
      return <ObjectControl {...control} path={path} />;
    case "event":
      return <KindControl {...control} path={path} kind="event" />;
    case "connection":
      return <KindControl {...control} path={path} kind={key === "link" ? "link" : "connection"} />;
    case "task":
      return <KindControl {...control} path={path} kind="task" />;
    case "sql":
      return <SqlInput label={label} path={path} />;
    case "file":
      return <PathInput {...control} value={text} disabled={disabled} onText={setText} />;
  }
  if (type === "" || type === "object") return <OptionsInput label={label} path={path} />;
  if (key === "sheet") return <SheetInput {...control} path={path} value={text} onText={setText} />;
  if (key === "note") {
    return (
      <textarea
        {...control}
        rows={2}
        value={text}
        disabled={disabled}
        onChange={({ target }) => setText(target.value)}
      />
    );
  }
  // A tab cannot be typed into an input.
  const isDelimiter = key === "delimiter";
  return (
    <TextInput
      {...control}
      value={isDelimiter && text === "\t" ? "\\t" : text}
      placeholder={fallback || (isDelimiter ? "\\t for a tab" : undefined)}
      disabled={disabled}
      onText={(typed) => setText(isDelimiter && typed === "\\t" ? "\t" : typed)}
    />
  );
}
