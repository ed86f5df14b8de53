import { useEffect, useState } from "react";
import type { ErrorEntry } from "../api/types";
import { own } from "../definition/json";
import { unsaved } from "../definition/unsaved";

export interface Correction {
  source: string;
  file: string | null;
  row: number;
  values: Record<string, string>;
}

/** By record, which several consumers may have listed. */
type Corrections = ReadonlyMap<string, Correction>;

const addressOf = ({ source, file, row }: Pick<Correction, "source" | "file" | "row">) =>
  `${source} ${row} ${file}`;

export const textAsRead = (entry: ErrorEntry, field: string) => own(entry.record, field) ?? "";

function corrected(
  corrections: Corrections,
  entries: ErrorEntry[],
  field: string,
  text: string,
): Corrections {
  const result = new Map(corrections);
  for (const entry of entries) {
    const { source, file, row } = entry;
    const values = { ...result.get(addressOf(entry))?.values, [field]: text };
    if (text === textAsRead(entry, field)) delete values[field];
    if (Object.keys(values).length > 0) result.set(addressOf(entry), { source, file, row, values });
    else result.delete(addressOf(entry));
  }
  return result;
}

export type Mending = ReturnType<typeof useMending>;

/** The cells that someone has mended in a run's error list. They are kept until they are replayed. */
export function useMending(run: string) {
  const key = `corrections.${run}`;
  const [corrections, setCorrections] = useState<Corrections>(
    () => new Map(unsaved.read<Correction[]>(key)?.map((each) => [addressOf(each), each])),
  );
  useEffect(() => {
    if (corrections.size > 0) unsaved.keep(key, [...corrections.values()]);
    else unsaved.drop(key);
  }, [key, corrections]);
  return {
    corrections,
    textOf: (entry: ErrorEntry, field: string) =>
      own(corrections.get(addressOf(entry))?.values, field),
    isMended: (entry: ErrorEntry) => corrections.has(addressOf(entry)),
    mend: (entries: ErrorEntry[], field: string, text: string) =>
      setCorrections((old) => corrected(old, entries, field, text)),
    /** A malformed record is replayed only with a correction, even one that changes nothing. */
    accept: ({ source, file, row }: ErrorEntry) =>
      setCorrections((old) =>
        new Map(old).set(addressOf({ source, file, row }), { source, file, row, values: {} }),
      ),
    clear: () => {
      unsaved.drop(key);
      setCorrections(new Map());
    },
  };
}
