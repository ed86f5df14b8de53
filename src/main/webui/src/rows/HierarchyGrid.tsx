import { useQueries } from "@tanstack/react-query";
import { ChevronDown, ChevronRight, Dot } from "lucide-react";
import { useState } from "react";
import { ask, route } from "../api/client";
import type { Page } from "../api/types";
import { asText, own } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { fieldColumns } from "../ui/columns";
import { DataGrid } from "../ui/DataGrid";
import type { Column } from "../ui/DataGrid";
import { Failure } from "../ui/Notice";
import { NoRows } from "./NoRows";
import type { RowsProps } from "./NoRows";

const PAGE_SIZE = 1000;
const INDENT = 20;
const MARK_WIDTH = 220;
const ROOTS = "";
/** Stands for the parents that are not valid at the date. No key has this character. */
const ENDED = "\0";

/** One page of one element's children. */
interface Request {
  parent: string;
  after?: string;
}

/** An element, or the offer of more siblings. */
type Line = { depth: number } & (
  { key: string; row: JsonObject } | { more: Request; row?: undefined }
);

/** Children are read when their parent is opened, so a tree of any size opens at once. */
export function HierarchyGrid({ id, layout, asOf, onSelect }: RowsProps) {
  const [requests, setRequests] = useState<Request[]>([
    { parent: ROOTS },
    ...(asOf ? [{ parent: ENDED }] : []),
  ]);
  const results = useQueries({
    queries: requests.map((request) => ({
      queryKey: ["children", id, asOf, request],
      queryFn: () =>
        ask<Page<JsonObject>>(route`api/objects/${id}/rows`, {
          query: {
            ...request,
            ...(request.parent === ENDED && { parent: undefined, orphans: true }),
            asOf,
            limit: PAGE_SIZE,
          },
        }),
      gcTime: 0,
    })),
  });
  const [keyField = ""] = layout.key;
  const pages = Map.groupBy(results, (_, index) => requests[index]?.parent);

  function linesUnder(parent: string, depth: number): Line[] {
    const read = pages.get(parent) ?? [];
    const after = read.at(-1)?.data?.next;
    const lines = read
      .flatMap((page) => page.data?.items ?? [])
      .flatMap((row): Line[] => {
        const key = asText(own(row, keyField));
        return [{ depth, key, row }, ...(key === ROOTS ? [] : linesUnder(key, depth + 1))];
      });
    return after ? [...lines, { depth, more: { parent, after } }] : lines;
  }
  function toggle(line: Line) {
    if (!line.row) setRequests([...requests, line.more]);
    else if (!pages.has(line.key)) setRequests([...requests, { parent: line.key }]);
    else if (line.key !== ROOTS) setRequests(requests.filter(({ parent }) => parent !== line.key));
  }

  const lines = [...linesUnder(ROOTS, 0), ...linesUnder(ENDED, 0)];
  const endedParent = (line: Line) =>
    line.depth === 0 && line.row ? asText(own(line.row, layout.parent ?? "")) : "";
  const fields = layout.fields
    .filter((field) => field.id !== layout.parent)
    .toSorted((a, b) => +(b.id === keyField) - +(a.id === keyField));
  const columns = fieldColumns(
    fields,
    lines.flatMap((line) => (line.row ? [line.row] : [])),
    layout.key,
  ).map(({ id, title, subtitle, width, isNumeric, cell }, index): Column<Line> => {
    if (index > 0)
      return { id, title, subtitle, width, isNumeric, cell: (line) => line.row && cell(line.row) };
    const deepest = lines.reduce((most, line) => Math.max(most, line.depth), 0);
    return {
      id,
      title,
      subtitle,
      width:
        Math.max(200, width + (deepest + 1) * INDENT) + (lines.some(endedParent) ? MARK_WIDTH : 0),
      cell(line) {
        const isOpen = !!line.row && pages.has(line.key);
        const isLeaf = !!line.row && pages.get(line.key)?.[0]?.data?.items.length === 0;
        const Icon = isLeaf ? Dot : isOpen ? ChevronDown : ChevronRight;
        return (
          <span className="branch" style={{ paddingLeft: line.depth * INDENT }}>
            <button
              type="button"
              tabIndex={-1}
              aria-label={isOpen ? "Collapse" : "Expand"}
              onClick={() => toggle(line)}
              onDoubleClick={(event) => event.stopPropagation()}
            >
              <Icon aria-hidden />
            </button>
            {line.row ? cell(line.row) : <span className="muted">More…</span>}
            {endedParent(line) && (
              <>
                {" "}
                <span className="badge warn">Parent {endedParent(line)} is not valid then</span>
              </>
            )}
          </span>
        );
      },
    };
  });

  const failed = results.find((result) => result.error);
  return (
    <>
      <Failure error={failed?.error ?? null} retry={failed?.refetch} />
      {lines.length === 0 && results.every(({ data }) => data) ? (
        <NoRows asOf={asOf} />
      ) : (
        <>
          <DataGrid
            label="Hierarchy"
            rows={lines}
            columns={columns}
            onOpen={toggle}
            onSelect={(line) => line.row && onSelect(line.row)}
          />
          <div className="grid-foot">Enter or a double click opens and closes an element.</div>
        </>
      )}
    </>
  );
}
