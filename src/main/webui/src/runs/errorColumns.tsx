import { PencilLine } from "lucide-react";
import type { ErrorEntry } from "../api/types";
import { sameId } from "../definition/identifiers";
import { own } from "../definition/json";
import { textColumn, Value, widthFor } from "../ui/columns";
import type { Column } from "../ui/DataGrid";
import { lineAsRead, textAsRead } from "./corrections";
import type { Corrections } from "./corrections";

const MESSAGE_WIDTH = 340;
/** With more fields than this, those that are blamed come first, or they would be out of sight. */
const FEW_FIELDS = 6;

/** What the entries have in them, found in one pass. */
export function surveyOf(entries: ErrorEntry[]) {
  const codes = new Map<string, number>();
  const steps = new Set<string>();
  const sheets = new Set<string>();
  const blamed = new Set<string | undefined>();
  const shapes = new Map<string, ErrorEntry>();
  for (const entry of entries) {
    codes.set(entry.code, (codes.get(entry.code) ?? 0) + 1);
    steps.add(entry.step);
    if (entry.sheet !== null) sheets.add(entry.sheet);
    for (const { field } of [entry, ...entry.more]) blamed.add(field?.toLowerCase());
    // The records of one file all have the same fields.
    shapes.set(`${entry.source} ${entry.file}`, entry);
  }
  const samples = [...shapes.values()];
  const sources = new Set(samples.map(({ source }) => source));
  // Two files may spell one field in different cases.
  const fields = [
    ...new Map(
      samples.flatMap(({ record }) => Object.keys(record)).map((id) => [id.toLowerCase(), id]),
    ).values(),
  ];
  const isBlamed = (id: string) => Number(blamed.has(id.toLowerCase()));
  return {
    codes,
    steps: [...steps],
    sources: [...sources],
    fields:
      fields.length > FEW_FIELDS ? fields.toSorted((a, b) => isBlamed(b) - isBlamed(a)) : fields,
    hasSeveralFiles: shapes.size > sources.size,
    hasSeveralSheets: sheets.size > 1,
  };
}

function fieldColumn(
  title: string,
  entries: ErrorEntry[],
  corrections: Corrections,
  canCorrect: boolean,
): Column<ErrorEntry> {
  const fieldOf = (entry: ErrorEntry) =>
    Object.hasOwn(entry.record, title)
      ? title
      : Object.keys(entry.record).find((id) => sameId(id, title));
  return {
    id: title,
    title,
    width: widthFor(title, entries, (entry) => textAsRead(entry, fieldOf(entry) ?? ""), 240),
    className(entry) {
      const field = fieldOf(entry);
      if (field === undefined) return "absent";
      return corrections.textOf(entry, field) !== undefined
        ? "edited"
        : [entry, ...entry.more].some((fault) => sameId(fault.field ?? "", field)) && "blamed";
    },
    cell(entry) {
      const field = fieldOf(entry) ?? "";
      return <Value value={corrections.textOf(entry, field) ?? own(entry.record, field) ?? ""} />;
    },
    editText(entry) {
      const field = fieldOf(entry);
      return canCorrect && entry.skipped && field !== undefined
        ? (corrections.textOf(entry, field) ?? textAsRead(entry, field))
        : undefined;
    },
    onEdit: (entry, text) => corrections.correct([entry], fieldOf(entry) ?? title, text),
  };
}

export function errorColumns(
  entries: ErrorEntry[],
  survey: ReturnType<typeof surveyOf>,
  corrections: Corrections,
  canCorrect: boolean,
): Column<ErrorEntry>[] {
  return [
    ...(survey.steps.length > 1 ? [textColumn("Step", entries, ({ step }) => step)] : []),
    textColumn("Source", entries, ({ source }) => source),
    ...(survey.hasSeveralFiles ? [textColumn("File", entries, ({ file }) => file ?? "")] : []),
    ...(survey.hasSeveralSheets ? [textColumn("Sheet", entries, ({ sheet }) => sheet ?? "")] : []),
    {
      id: ":row",
      title: "Row",
      width: 88,
      isNumeric: true,
      cell: (entry) => (
        <>
          {corrections.isCorrected(entry) && (
            <PencilLine role="img" aria-label="Corrected" data-hue="green" />
          )}{" "}
          {entry.row}
        </>
      ),
    },
    {
      id: ":code",
      title: "Code",
      width: widthFor("Code", [...survey.codes.keys()], (code) => code),
      cell: ({ code }) => <code>{code}</code>,
    },
    ...(entries.some(({ skipped }) => !skipped)
      ? [textColumn("Replay", entries, ({ skipped }) => (skipped ? "" : "Not replayable"))].map(
          (column) => ({ ...column, width: 130 }),
        )
      : []),
    ...(survey.codes.has("MALFORMED_RECORD")
      ? [textColumn("Line as read", entries, lineAsRead, 240)]
      : []),
    { ...textColumn("Message", entries, ({ message }) => message, MESSAGE_WIDTH), grows: true },
    ...survey.fields.map((field) => fieldColumn(field, entries, corrections, canCorrect)),
  ];
}
