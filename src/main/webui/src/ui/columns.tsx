import type { Field } from "../api/types";
import { asText, own } from "../definition/json";
import type { Json, JsonObject } from "../definition/json";
import type { Column } from "./DataGrid";

const CHARACTER_WIDTH = 7.6;
const SAMPLED_ROWS = 200;
/** A cell may hold 16 MB, and a browser lays out all that it is given. */
const LONGEST_SHOWN = 1000;

/** In characters of average width. Capitals are wider, and East Asian ones wider still. */
function breadthOf(text: string): number {
  const start = text.slice(0, 60);
  const share = (pattern: RegExp) => start.match(pattern)?.length ?? 0;
  return start.length + 0.3 * share(/\p{Lu}/gu) + 0.8 * share(/[\u2e80-\ud7ff]/g);
}

export function widthFor<Row>(
  title: string,
  rows: Row[],
  text: (row: Row) => string,
  most = 360,
): number {
  const longest = Math.max(
    breadthOf(title),
    ...rows.slice(0, SAMPLED_ROWS).map((row) => breadthOf(text(row))),
  );
  return Math.round(Math.min(most, Math.max(72, longest * CHARACTER_WIDTH + 28)));
}

export function Value({ value }: { value: Json | undefined }) {
  if (value === null) return <span className="null">null</span>;
  const text = asText(value).slice(0, LONGEST_SHOWN);
  return <span title={text.length > 30 ? text : undefined}>{text}</span>;
}

export const isNumeric = (field: Field) => field.type === "integer" || field.type === "real";

export function fieldColumns(
  fields: Field[],
  rows: JsonObject[],
  key: string[] = [],
): Column<JsonObject>[] {
  return fields.map((field) => {
    const title = field.name || field.id;
    const subtitle = key.includes(field.id) ? "key" : field.type;
    return {
      id: field.id,
      title,
      subtitle,
      isNumeric: isNumeric(field),
      width: widthFor(`${title} ${subtitle ?? ""}`, rows, (row) => asText(own(row, field.id))),
      cell: (row) => <Value value={own(row, field.id)} />,
    };
  });
}

export function textColumn<Row>(
  title: string,
  rows: Row[],
  text: (row: Row) => string,
  most?: number,
): Column<Row> {
  return {
    id: `:${title}`,
    title,
    width: widthFor(title, rows, text, most),
    cell: (row) => <Value value={text(row)} />,
  };
}
