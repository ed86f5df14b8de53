import { useCallback, useEffect, useState } from "react";
import type { ErrorEntry } from "../api/types";
import { own } from "../definition/json";
import { unsaved } from "../editor/unsaved";

export interface Correction {
  source: string;
  file: string | null;
  sheet: string | null;
  row: number;
  values: Record<string, string>;
}

/** By record, which several consumers may have listed. */
type ByRecord = ReadonlyMap<string, Correction>;

const addressOf = ({ source, file, sheet, row }: Omit<Correction, "values">) =>
  `${source} ${row} ${file} ${sheet}`;

export const textAsRead = (entry: ErrorEntry, field: string) => own(entry.record, field) ?? "";

/** A malformed record may have more cells than there are fields to show them in. */
export const lineAsRead = (entry: ErrorEntry) =>
  entry.code === "MALFORMED_RECORD" ? (entry.value ?? "").slice(0, 2000) : "";

function corrected(
  byRecord: ByRecord,
  entries: ErrorEntry[],
  field: string,
  text: string,
): ByRecord {
  const result = new Map(byRecord);
  for (const entry of entries) {
    const { source, file, sheet, row } = entry;
    const values = { ...result.get(addressOf(entry))?.values, [field]: text };
    if (text === textAsRead(entry, field)) delete values[field];
    if (Object.keys(values).length > 0)
      result.set(addressOf(entry), { source, file, sheet, row, values });
    else result.delete(addressOf(entry));
  }
  return result;
}

export type Corrections = ReturnType<typeof useCorrections>;

/** The cells that someone has corrected in a run's error list. They are kept until they are replayed. */
export function useCorrections(run: string) {
  const key = `corrections.${run}`;
  const [byRecord, setByRecord] = useState<ByRecord>(
    () => new Map(unsaved.read<Correction[]>(key)?.map((each) => [addressOf(each), each])),
  );
  useEffect(() => {
    if (byRecord.size > 0) unsaved.keep(key, [...byRecord.values()]);
    else unsaved.drop(key);
  }, [key, byRecord]);
  const clear = useCallback(() => {
    unsaved.drop(key);
    setByRecord(new Map());
  }, [key]);
  return {
    byRecord,
    textOf: (entry: ErrorEntry, field: string) =>
      own(byRecord.get(addressOf(entry))?.values, field),
    isCorrected: (entry: ErrorEntry) => byRecord.has(addressOf(entry)),
    correct: (entries: ErrorEntry[], field: string, text: string) =>
      setByRecord((old) => corrected(old, entries, field, text)),
    /** A malformed record is replayed only with a correction, even one that changes nothing. */
    accept: ({ source, file, sheet, row }: ErrorEntry) =>
      setByRecord((old) =>
        new Map(old).set(addressOf({ source, file, sheet, row }), {
          source,
          file,
          sheet,
          row,
          values: {},
        }),
      ),
    clear,
  };
}
