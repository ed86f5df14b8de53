import { useEffect, useState } from "react";
import type { Layout } from "../api/types";
import { asText, own, writeJson } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { unsaved } from "../editor/unsaved";

/** A longer text is not sent back to be compared, since a request has room for few. */
const MOST_EXPECTED_CHARACTERS = 1000;

/** What is to become of one row. */
export interface Edit {
  /** The fields that tell it from the others. */
  identity: JsonObject;
  values: JsonObject;
  /** The values that it replaces, as they were shown. */
  seen?: JsonObject;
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
    const earlier = of(row);
    const made = next ? [{ ...next, identity: identityOf(row) }] : [];
    // In its place, since a new parent must stay before its children.
    setAll(earlier ? all.flatMap((edit) => (edit === earlier ? made : [edit])) : [...all, ...made]);
  }
  const rowsOf = (...changes: Edit["change"][]) =>
    all
      .filter(({ change }) => changes.includes(change))
      .map(({ identity, values }) => ({ ...values, ...identity }));

  return {
    all,
    size: all.length,
    drop: (edit: Edit) => setAll(all.filter((other) => other !== edit)),
    /** These say which row it is, so a change to them would make another. */
    fixed,
    of,
    added: rowsOf("insert"),
    add: (row: JsonObject) => set(row, { change: "insert", values: row }),
    type(row: JsonObject, field: string, text: string) {
      const { change = "update", values: earlier = {}, seen: before } = of(row) ?? {};
      const values: JsonObject = { ...earlier, [field]: text || null };
      const seen: JsonObject = { ...before, [field]: own(row, field) ?? null };
      if (change === "update" && text === asText(own(row, field))) {
        delete values[field];
        delete seen[field];
      }
      set(
        row,
        change === "insert" || Object.keys(values).length > 0
          ? { change, values, seen }
          : undefined,
      );
    },
    toggleDelete(row: JsonObject) {
      const change = of(row)?.change;
      set(
        row,
        change === "insert" || change === "delete"
          ? undefined
          : { change: "delete", values: {}, seen: row },
      );
    },
    clear: () => setAll([]),
    request: () => ({
      expect: all
        .filter(({ change }) => change !== "insert")
        .map(({ identity, seen = {} }) => ({
          ...Object.fromEntries(
            Object.entries(seen).filter(
              ([, value]) => asText(value).length <= MOST_EXPECTED_CHARACTERS,
            ),
          ),
          ...identity,
        })),
      insert: rowsOf("insert"),
      update: rowsOf("update"),
      delete: rowsOf("delete").map((row) => (period ? { ...row, [period.end]: undefined } : row)),
    }),
  };
}
