import { RefreshCw, Rows3 } from "lucide-react";
import { useMemo, useState } from "react";
import { route } from "../api/client";
import { useList } from "../api/lists";
import type { Layout } from "../api/types";
import { asText, own } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { Button, IconButton } from "../ui/Button";
import { fieldColumns } from "../ui/columns";
import { DataGrid } from "../ui/DataGrid";
import { plural } from "../ui/format";
import { Empty, Loaded } from "../ui/Notice";
import { Tabs } from "../ui/Tabs";
import { HierarchyGrid } from "./HierarchyGrid";
import { Timeline } from "./Timeline";

const SHAPES = [
  { id: "tree", label: "Tree" },
  { id: "list", label: "List" },
];

const today = () => new Date().toLocaleDateString("sv");

export interface RowsProps {
  id: string;
  layout: Layout;
  asOf: string | undefined;
  onSelect: (row: JsonObject) => void;
}

export function RowsView({ id, layout }: { id: string; layout: Layout }) {
  const [shape, setShape] = useState(layout.parent ? "tree" : "list");
  const [date, setDate] = useState("");
  const [edition, setEdition] = useState(0);
  const [element, setElement] = useState<string[]>();
  const { period } = layout;
  // A tree of all versions would show each element several times.
  const asOf = date || (period && shape === "tree" ? today() : undefined);
  const Rows = shape === "tree" ? HierarchyGrid : RowList;
  return (
    <div className="fill">
      <div className="toolbar bar">
        {layout.parent && <Tabs label="Shape" tabs={SHAPES} current={shape} onChoose={setShape} />}
        {period && (
          <>
            <label className="row">
              As of{" "}
              <input
                type="date"
                max="9999-12-31"
                value={asOf ?? ""}
                onChange={({ target }) => setDate(target.value)}
              />
            </label>
            <Button onClick={() => setDate(today())}>Today</Button>
            {shape === "list" && (
              <Button disabled={!date} onClick={() => setDate("")}>
                All versions
              </Button>
            )}
            {!element && <span className="muted">Select a row for its history.</span>}
          </>
        )}
        {!period && (
          <span className="muted">
            {plural(layout.fields.length, "field")},{" "}
            {layout.key.length > 0 ? `in order of ${layout.key.join(", ")}` : "with no key"}
          </span>
        )}
        <span className="spacer" />
        <IconButton icon={RefreshCw} label="Refresh" onClick={() => setEdition(edition + 1)} />
      </div>
      <div className="split">
        <div className="fill">
          <Rows
            key={`${edition} ${asOf}`}
            id={id}
            layout={layout}
            asOf={asOf}
            onSelect={(row) => setElement(layout.key.map((field) => asText(own(row, field))))}
          />
        </div>
        {period && element && (
          <Timeline
            key={edition}
            id={id}
            layout={layout}
            period={period}
            element={element}
            asOf={asOf}
            onClose={() => setElement(undefined)}
          />
        )}
      </div>
    </div>
  );
}

export function NoRows({ asOf }: { asOf: string | undefined }) {
  return (
    <Empty icon={Rows3} title={asOf ? `Nothing is valid on ${asOf}` : "No rows yet"}>
      <p>{asOf ? "Try another date." : "Rows arrive when a task loads them."}</p>
    </Empty>
  );
}

function RowList({ id, layout, asOf, onSelect }: RowsProps) {
  const list = useList<JsonObject>(route`api/objects/${id}/rows`, { asOf, limit: 500 });
  const columns = useMemo(
    () => fieldColumns(layout.fields, list.data ?? [], layout.key),
    [layout, list.data],
  );
  return (
    <Loaded query={list}>
      {(rows) =>
        rows.length === 0 ? (
          <NoRows asOf={asOf} />
        ) : (
          <>
            <DataGrid
              label="Rows"
              rows={rows}
              columns={columns}
              onSelect={onSelect}
              onNearEnd={list.more}
            />
            <div className="grid-foot">
              {plural(rows.length, "row")}
              {list.hasMore && " so far. Scroll for more."}
            </div>
          </>
        )
      }
    </Loaded>
  );
}
