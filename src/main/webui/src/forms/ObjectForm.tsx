import { useState } from "react";
import { asText } from "../definition/json";
import { kindSchema, propertyOf, useSchema } from "../definition/schema";
import type { Schema } from "../definition/schema";
import { useDraft } from "../editor/draft";
import { asFields } from "../editor/fields";
import { unfitConnectionKeys } from "./connectionKeys";
import { Labelled, Section } from "./Labelled";
import { Properties, Property } from "./Properties";
import { ScopeContext } from "./scope";

export const HEADING_KEYS = ["kind", "id", "name", "folder", "note"];
const EXISTING_TABLE_KEYS = ["connection", "table"];
const OWN_TABLE_KEYS = ["fields", "key", "unique"];

/** The keys that every object has. A saved one keeps its identifier. */
export function Heading({ schema, isNew }: { schema: Schema; isNew: boolean }) {
  const { value } = useDraft();
  return (
    <>
      <div className="columns">
        {isNew ? (
          <Properties schema={schema} path={[]} keys={["id"]} />
        ) : (
          <Labelled label="Identifier">
            {(control) => <input {...control} disabled value={asText(value.id)} />}
          </Labelled>
        )}
        <Properties schema={schema} path={[]} keys={["name", "folder"]} />
      </div>
      <Properties schema={schema} path={[]} keys={["note"]} />
    </>
  );
}

export function ObjectForm({ isNew }: { isNew: boolean }) {
  const { value } = useDraft();
  const root = useSchema();
  const kind = asText(value.kind);
  const schema = kindSchema(root, kind);
  const isGroup = (key: string) => Number(!!propertyOf(root, schema, key).properties);
  // What followed a group would seem to be part of it.
  const rest = Object.keys(schema.properties ?? {})
    .filter((key) => !HEADING_KEYS.includes(key))
    .sort((a, b) => isGroup(a) - isGroup(b));
  // Behind a link, the target is not in this repository's tree.
  const isRemote = kind === "shortcut" && value.link != null;
  return (
    <ScopeContext value={{ fields: asFields(value.fields), parameters: [] }}>
      <Heading schema={schema} isNew={isNew} />
      {kind === "table" ? (
        <TableForm schema={schema} isNew={isNew} />
      ) : kind === "dictionary" ? (
        <OwnTable schema={schema} keys={rest} />
      ) : (
        <>
          {isRemote && (
            <Property
              schema={{ ...propertyOf(root, schema, "target"), format: undefined }}
              path={["target"]}
              label="Target"
              isRequired
            />
          )}
          <Properties
            schema={schema}
            path={[]}
            keys={rest}
            omit={isRemote ? ["target"] : unfitConnectionKeys(value)}
          />
        </>
      )}
    </ScopeContext>
  );
}

function OwnTable({ schema, keys }: { schema: Schema; keys: string[] }) {
  return (
    <>
      <Section title="Fields">
        <Properties schema={schema} path={[]} keys={["fields"]} />
      </Section>
      <Section title="Keys and structure">
        <div className="columns">
          <Properties schema={schema} path={[]} keys={keys} omit={["fields", "period"]} />
        </div>
      </Section>
      <Properties schema={schema} path={[]} keys={["period"]} />
    </>
  );
}

function TableForm({ schema, isNew }: { schema: Schema; isNew: boolean }) {
  const { value, update } = useDraft();
  const [wantsExisting, setWantsExisting] = useState(false);
  const has = (keys: string[]) => keys.some((key) => value[key] != null);
  const isExisting = has(EXISTING_TABLE_KEYS) || (wantsExisting && !has(OWN_TABLE_KEYS));
  function choose(existing: boolean) {
    setWantsExisting(existing);
    const dropped = existing ? OWN_TABLE_KEYS : EXISTING_TABLE_KEYS;
    update((old) =>
      Object.fromEntries(Object.entries(old).filter(([key]) => !dropped.includes(key))),
    );
  }
  return (
    <>
      {isNew && (
        <div className="row choices" role="radiogroup" aria-label="Where the table is">
          <label>
            <input type="radio" name="place" checked={!isExisting} onChange={() => choose(false)} />{" "}
            Drover makes the table
          </label>
          <label>
            <input type="radio" name="place" checked={isExisting} onChange={() => choose(true)} />{" "}
            It exists in another database
          </label>
        </div>
      )}
      {isExisting ? (
        <div className="columns">
          <Properties schema={schema} path={[]} keys={EXISTING_TABLE_KEYS} />
        </div>
      ) : (
        <OwnTable schema={schema} keys={OWN_TABLE_KEYS} />
      )}
    </>
  );
}
