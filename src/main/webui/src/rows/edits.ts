import { useEffect, useState } from "react";
import type { Layout } from "../api/types";
import { asText, own, writeJson } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { unsaved } from "../editor/unsaved";

/** What is to become of one row. */
interface Edit {
  /** The fields that tell it from the others. */
  identity: JsonObject;
  values: JsonObject;
  change: "update" | "insert" | "delete";
}

export type Edits = ReturnType<typeof useEdits>;

/** Changes to rows that are not saved yet. */
export function useEdits(id: string, { key, period }: Layout) {
  const place = `edits.${id.toLowerCase()}`;
  const [all, setAll] = useState(() => unsaved.read<Edit[]>(place) ?? []);
  useEffect(() => {
    if (all.length > 0) unsaved.keep(place, all);
    else unsaved.drop(place);
  }, [place, all]);

  const fixed = [...key, ...(period ? [period.start, period.end] : [])];
  const identityOf = (row: JsonObject) =>
    Object.fromEntries(fixed.map((field) => [field, own(row, field) ?? null]));
  const byRow = new Map(all.map((edit) => [writeJson(edit.identity), edit]));
  const of = (row: JsonObject) =>
    all.length > 0 ? byRow.get(writeJson(identityOf(row))) : undefined;
  function set(row: JsonObject, next: Omit<Edit, "identity"> | undefined) {
    const others = all.filter((edit) => edit !== of(row));
    setAll(next ? [...others, { ...next, identity: identityOf(row) }] : others);
  }
  const rowsOf = (...changes: Edit["change"][]) =>
    all
      .filter(({ change }) => changes.includes(change))
      .map(({ identity, values }) => ({ ...values, ...identity }));

  return {
    size: all.length,
    /** These say which row it is, so a change to them would make another. */
    fixed,
    of,
    added: rowsOf("insert"),
    add: (row: JsonObject) => set(row, { change: "insert", values: row }),
    type(row: JsonObject, field: string, text: string) {
      const { change = "update", values: earlier = {} } = of(row) ?? {};
      const values: JsonObject = { ...earlier, [field]: text || null };
      if (change === "update" && text === asText(own(row, field))) delete values[field];
      set(
        row,
        change === "insert" || Object.keys(values).length > 0 ? { change, values } : undefined,
      );
    },
    toggleDelete(row: JsonObject) {
      const change = of(row)?.change;
      set(
        row,
        change === "insert" || change === "delete" ? undefined : { change: "delete", values: {} },
      );
    },
    clear: () => setAll([]),
    request: () => ({
      insert: rowsOf("insert"),
      update: rowsOf("update"),
      delete: rowsOf("delete").map((row) => (period ? { ...row, [period.end]: undefined } : row)),
    }),
  };
}
