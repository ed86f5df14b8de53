import { use, useState } from "react";
import { fieldFormula } from "../definition/formulas";
import { identifierProblem } from "../definition/identifiers";
import { asText, getAt, setAt } from "../definition/json";
import type { Json, JsonObject, Path } from "../definition/json";
import { fieldSchema, propertyOf, useSchema } from "../definition/schema";
import { DraftContext, problemsAt, useDraft } from "../editor/draft";
import {
  asFields,
  declaredFields,
  hasDecimals,
  hasLength,
  idsOf,
  retyped,
  typeOf,
} from "../editor/fields";
import { lostSource, withFieldRenamed } from "../editor/renameField";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Rename, Select } from "./inputs";
import { Labelled } from "./Labelled";
import { Properties } from "./Properties";
import { ScopeContext } from "./scope";

interface FieldDialogProps {
  path: Path;
  chosen: number[];
  hasColumns: boolean | undefined;
  onClose: () => void;
}

/** Edits the draft itself, so that the service's problems arrive while one types. */
export function FieldDialog({ path, chosen, hasColumns, onClose }: FieldDialogProps) {
  const draft = useDraft();
  const [before] = useState(draft.value);
  const root = useSchema();
  const schema = fieldSchema(root);
  const scope = use(ScopeContext);
  const fields = declaredFields(getAt(draft.value, path));
  const first = Math.min(...chosen);
  const here = [...path, first];
  const isSeveral = chosen.length > 1;
  const id = asText(fields[first]?.id);
  const types = new Set(chosen.map((index) => typeOf(fields[index] ?? {})));
  const type = types.size === 1 ? [...types].join() : "";

  function changeEach(change: (field: JsonObject) => JsonObject, group?: string) {
    draft.update(
      (value) =>
        setAt(
          value,
          path,
          declaredFields(getAt(value, path)).map((field, index) =>
            chosen.includes(index) ? change(field) : field,
          ),
        ),
      group,
    );
  }
  /** Controls that show the first chosen field, and write to all of them. */
  function shared(key: string, isEnabled: boolean) {
    const agree = chosen.every(
      (index) => asText(fields[index]?.[key]) === asText(fields[first]?.[key]),
    );
    const value =
      agree && (isEnabled || !isSeveral)
        ? draft.value
        : setAt(draft.value, [...here, key], undefined);
    const set = (_: Path, item: Json | undefined) =>
      changeEach((field) => setAt(field, [key], item), `${id}.${key}`);
    return (
      <DraftContext value={{ ...draft, value, set, readOnly: !isEnabled }}>
        <Properties schema={schema} path={here} keys={[key]} />
      </DraftContext>
    );
  }
  function rename(text: string) {
    const sources = scope.sources ?? [];
    const source = lostSource(
      draft.value,
      path,
      first,
      text,
      sources.map((field) => field.id),
    );
    draft.update((value) => {
      const inList = withFieldRenamed(value, path, first, text, scope.port);
      const renamed = scope.follow?.(inList, id, text) ?? inList;
      if (source === undefined) return renamed;
      return hasColumns
        ? setAt(renamed, [...here, "column"], source)
        : setAt(renamed, [...here, "formula"], fieldFormula(source, scope.port ?? "I1"));
    });
  }
  function cancel() {
    draft.update(() => before);
    onClose();
  }

  return (
    <Dialog
      title={isSeveral ? `${chosen.length} fields` : "Field"}
      size="medium"
      onClose={cancel}
      onSubmit={onClose}
      actions={
        <>
          <Button onClick={cancel}>Cancel</Button>
          <Button tone="primary" type="submit">
            OK
          </Button>
        </>
      }
    >
      <div className="columns">
        <Rename
          label="Identifier"
          value={isSeveral ? "" : id}
          disabled={isSeveral}
          refusal={(text) =>
            identifierProblem(text, idsOf(fields).toSpliced(first, 1)) ?? scope.clash?.(id, text)
          }
          onRename={rename}
        />
        {shared("name", !isSeveral)}
      </div>
      <div className="columns">
        <Labelled label="Type" problems={problemsAt(draft.problems, [...here, "type"])}>
          {(control) => (
            <Select
              {...control}
              value={type}
              none={type ? undefined : "Various"}
              options={(propertyOf(root, schema, "type").enum ?? []).map((each) => ({
                value: asText(each),
              }))}
              onChoose={(next) => changeEach((field) => retyped(field, next))}
            />
          )}
        </Labelled>
        {shared("length", hasLength(type))}
        {shared("decimals", hasDecimals(type))}
      </div>
      {shared("required", true)}
      {!isSeveral && (
        <ScopeContext
          value={{
            ...scope,
            fields: [
              ...asFields(fields.slice(0, first)),
              ...scope.fields.filter((field) => !idsOf(fields.slice(0, first)).includes(field.id)),
            ],
          }}
        >
          <Properties
            schema={schema}
            path={here}
            omit={[
              "id",
              "name",
              "type",
              "length",
              "decimals",
              "required",
              ...(hasColumns ? [] : ["column"]),
            ]}
          />
        </ScopeContext>
      )}
    </Dialog>
  );
}
