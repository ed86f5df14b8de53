import { History, RefreshCw } from "lucide-react";
import { useState } from "react";
import { queryClient } from "../api/client";
import type { Layout } from "../api/types";
import { asText, own } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { TextInput } from "../forms/inputs";
import { useSetting } from "../ui/address";
import { Button, IconButton } from "../ui/Button";
import { plural } from "../ui/format";
import { Tabs } from "../ui/Tabs";
import { useSettled } from "../ui/useSettled";
import { HierarchyGrid } from "./HierarchyGrid";
import { RowHistory } from "./RowHistory";
import { RowList } from "./RowList";

const SHAPES = [
  { id: "tree", label: "Tree" },
  { id: "list", label: "List" },
];

function present(hasTime: boolean) {
  const now = new Date();
  const day = now.toLocaleDateString("sv");
  return hasTime ? `${day}T${now.toLocaleTimeString("sv")}` : day;
}

export function RowsView({ id, layout }: { id: string; layout: Layout }) {
  const { period } = layout;
  const hasTime = layout.fields.some(
    (field) => field.id === period?.start && field.type === "datetime",
  );
  const [chosenShape, setShape] = useSetting("shape");
  const [date, setDate] = useSetting("asOf");
  const [{ edition, now }, setRead] = useState(() => ({ edition: 0, now: present(hasTime) }));
  const [selected, setSelected] = useState<string[]>();
  const [showsHistory, setShowsHistory] = useState(!!period);
  const shape = layout.parent && chosenShape !== "list" ? "tree" : "list";
  // A tree of all versions would show each element several times.
  const wanted = (period && (date || (shape === "tree" && now))) || undefined;
  const asOf = useSettled(wanted);
  const Rows = shape === "tree" ? HierarchyGrid : RowList;
  function refresh() {
    void queryClient.invalidateQueries({ queryKey: ["objects", id, "layout"] });
    setRead({ edition: edition + 1, now: present(hasTime) });
  }
  return (
    <div className="fill">
      <div className="toolbar bar">
        {layout.parent && <Tabs label="Shape" tabs={SHAPES} current={shape} onChoose={setShape} />}
        {period ? (
          <>
            <label className="row">
              As of{" "}
              <TextInput
                type={hasTime ? "datetime-local" : "date"}
                step={hasTime ? 1 : undefined}
                max={hasTime ? "9999-12-31T23:59:59" : "9999-12-31"}
                value={wanted ?? ""}
                onText={setDate}
              />
            </label>
            <Button onClick={() => setDate(present(hasTime))}>{hasTime ? "Now" : "Today"}</Button>
            {shape === "list" && (
              <Button disabled={!date} onClick={() => setDate("")}>
                All versions
              </Button>
            )}
          </>
        ) : (
          <span className="muted">
            {plural(layout.fields.length, "field")},{" "}
            {layout.key.length > 0 ? `with the key ${layout.key.join(", ")}` : "with no key"}
          </span>
        )}
        <span className="spacer" />
        {showsHistory && !selected && <span className="muted">Select a row for its history.</span>}
        {layout.key.length > 0 && (
          <Button
            icon={History}
            aria-pressed={showsHistory}
            onClick={() => setShowsHistory(!showsHistory)}
          >
            Row history
          </Button>
        )}
        <IconButton icon={RefreshCw} label="Refresh" onClick={refresh} />
      </div>
      <div className="split">
        <div className="fill">
          <Rows
            key={shape === "tree" ? `${edition} ${asOf}` : undefined}
            id={id}
            layout={layout}
            asOf={shape === "tree" ? (asOf ?? wanted) : asOf}
            edition={edition}
            onChanged={refresh}
            onSelect={(row: JsonObject) =>
              setSelected(layout.key.map((field) => asText(own(row, field))))
            }
          />
        </div>
        {showsHistory && selected && (
          <RowHistory
            key={edition}
            id={id}
            layout={layout}
            element={selected}
            asOf={asOf}
            onClose={() => setSelected(undefined)}
          />
        )}
      </div>
    </div>
  );
}
