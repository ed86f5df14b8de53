import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useMemo, useState } from "react";
import { useMay } from "../api/caller";
import { ask, route } from "../api/client";
import { SCAN_PATIENCE_MS, useList } from "../api/lists";
import { asText, own } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { useSetting } from "../ui/address";
import { fieldColumns, Value } from "../ui/columns";
import { DataGrid } from "../ui/DataGrid";
import type { Column } from "../ui/DataGrid";
import { ExportButton } from "../ui/ExportButton";
import { classes, count, plural } from "../ui/format";
import { onKeys } from "../ui/keys";
import { Empty, Loaded } from "../ui/Notice";
import { SearchBox } from "../ui/SearchBox";
import { EditButtons } from "./EditButtons";
import { useEdits } from "./edits";
import { NoRows } from "./NoRows";
import type { RowsProps } from "./NoRows";

const PAGE_SIZE = 500;
const ARROW_WIDTH = 16;

/** Half a formula is no filter, so it counts once it is entered or left. */
function Filter({
  example,
  value,
  onEnter,
}: {
  example: string;
  value: string;
  onEnter: (text: string) => void;
}) {
  const [typed, setTyped] = useState<string>();
  function enter(text = typed) {
    if (text !== undefined) onEnter(text.trim());
    setTyped(undefined);
  }
  return (
    <SearchBox
      label="Filter rows"
      className="mono"
      placeholder={`Filter, such as NOT IsNull(${example})`}
      spellCheck={false}
      value={typed ?? value}
      onText={(text) => (text ? setTyped(text) : enter(""))}
      onBlur={() => enter()}
      onKeyDown={onKeys({ Enter: () => enter() })}
    />
  );
}

/** Rows that the service filters and sorts, and that an admin may edit. */
export function RowList({ id, layout, asOf, edition, onChanged, onSelect }: RowsProps) {
  const [where, setWhere] = useSetting("where");
  const [sort, setSort] = useSetting("sort");
  const [selection, setSelection] = useState<{ row: JsonObject; of: string }>();
  const edits = useEdits(id, layout);
  const mayEdit = useMay("admin") && layout.key.length > 0;
  const path = route`api/objects/${id}/rows`;
  const picked = { asOf, where: where || undefined };
  const query = { ...picked, sort: sort || undefined };
  const view = JSON.stringify([query, edition]);
  const patienceMs = SCAN_PATIENCE_MS;
  const list = useList<JsonObject>(
    path,
    { ...query, limit: PAGE_SIZE },
    { edition: String(edition), patienceMs },
  );
  const counted = useQuery({
    queryKey: ["total", id, picked, edition],
    queryFn: ({ signal }) =>
      ask<{ total: number }>(path, {
        query: { ...picked, count: true, limit: 1 },
        signal,
        patienceMs,
      }),
    enabled: list.hasMore,
    gcTime: 0,
  });
  const plain = useMemo(
    () => fieldColumns(layout.fields, list.data ?? [], layout.key),
    [layout, list.data],
  );
  const columns = plain.map((column): Column<JsonObject> => {
    const { id: field } = column;
    const typed = (row: JsonObject) => own(edits.of(row)?.values, field);
    const value = (row: JsonObject) => (typed(row) === undefined ? own(row, field) : typed(row));
    const isDoomed = (row: JsonObject) => edits.of(row)?.change === "delete";
    return {
      ...column,
      width: column.width + ARROW_WIDTH,
      sorted: sort === field ? "ascending" : sort === `-${field}` ? "descending" : undefined,
      onSort: () => setSort(sort === field ? `-${field}` : sort === `-${field}` ? "" : field),
      className: (row) => classes(typed(row) !== undefined && "edited", isDoomed(row) && "doomed"),
      cell: (row) => <Value value={value(row)} />,
      editText: (row) =>
        mayEdit && !edits.fixed.includes(field) && !isDoomed(row) ? asText(value(row)) : undefined,
      onEdit: (row, text) => edits.type(row, field, text),
    };
  });
  function select(row: JsonObject) {
    setSelection({ row, of: view });
    onSelect(row);
  }
  return (
    <>
      <div className="toolbar bar">
        <Filter example={layout.fields.at(-1)?.id ?? ""} value={where} onEnter={setWhere} />
        <ExportButton path={path} name={id} query={query} />
        <span className="spacer" />
        {mayEdit && (
          <EditButtons
            id={id}
            layout={layout}
            edits={edits}
            selected={selection?.of === view ? selection.row : undefined}
            onChanged={onChanged}
          />
        )}
      </div>
      <Loaded query={list}>
        {(rows) =>
          rows.length + edits.added.length > 0 ? (
            <>
              <DataGrid
                key={view}
                label="Rows"
                rows={[...edits.added, ...rows]}
                columns={columns}
                onSelect={select}
                onNearEnd={list.more}
              />
              <div className="grid-foot" role="status">
                {!list.hasMore
                  ? plural(rows.length, "row")
                  : counted.data
                    ? `${count(rows.length)} of ${plural(counted.data.total, "row")}. Scroll for more.`
                    : `${plural(rows.length, "row")} so far. Scroll for more.`}
              </div>
            </>
          ) : where ? (
            <Empty icon={SearchX} title="No row matches the filter" />
          ) : (
            <NoRows asOf={asOf} />
          )
        }
      </Loaded>
    </>
  );
}
