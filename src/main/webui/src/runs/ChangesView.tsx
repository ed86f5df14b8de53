import { GitCompareArrows, SearchX } from "lucide-react";
import { useMemo } from "react";
import { route } from "../api/client";
import { SCAN_PATIENCE_MS, useList } from "../api/lists";
import type { Change, Run } from "../api/types";
import { asText, own, sameJson } from "../definition/json";
import { Select } from "../forms/inputs";
import { useSetting } from "../ui/address";
import { textColumn, Value, widthFor } from "../ui/columns";
import { DataGrid } from "../ui/DataGrid";
import type { Column } from "../ui/DataGrid";
import { ExportButton } from "../ui/ExportButton";
import { capitalised, plural } from "../ui/format";
import { Empty, Loaded } from "../ui/Notice";
import { SearchBox } from "../ui/SearchBox";
import { useSettled } from "../ui/useSettled";
import { isLive } from "./runs";

const TONES: Record<string, string> = { insert: "good", update: "busy", delete: "bad" };

function fieldColumn(id: string, changes: Change[]): Column<Change> {
  const differs = ({ before, after }: Change) =>
    !!before && !!after && !sameJson(own(before, id), own(after, id));
  const text = (change: Change) =>
    `${differs(change) ? `${asText(own(change.before, id)) || "null"}  →  ` : ""}${asText(own(change.after ?? change.before, id))}`;
  return {
    id,
    title: id,
    width: widthFor(id, changes, text),
    className: (change) => differs(change) && "edited",
    cell(change) {
      const [before, after] = [own(change.before, id), own(change.after, id)];
      if (!change.after)
        return (
          <del>
            <Value value={before} />
          </del>
        );
      return differs(change) ? (
        <>
          <del>
            <Value value={before} />
          </del>{" "}
          →{" "}
          <ins>
            <Value value={after} />
          </ins>
        </>
      ) : (
        <Value value={after} />
      );
    },
  };
}

function columnsOf(changes: Change[]): Column<Change>[] {
  const ids = new Set(changes.flatMap(({ before, after }) => Object.keys(after ?? before ?? {})));
  return [
    {
      id: ":change",
      title: "Change",
      width: 92,
      cell: ({ change }) => <span className={`badge ${TONES[change]}`}>{capitalised(change)}</span>,
    },
    textColumn("Object", changes, ({ object }) => object),
    ...[...ids].map((id) => fieldColumn(id, changes)),
  ];
}

export function ChangesView({ run, edition }: { run: Run; edition: string }) {
  const [change, setChange] = useSetting("change");
  const [search, setSearch] = useSetting("search");
  const path = route`api/runs/${run.id}/changes`;
  const filter = { change: change || undefined, search: useSettled(search) || undefined };
  const list = useList<Change>(
    path,
    { ...filter, limit: 500 },
    { edition, patienceMs: SCAN_PATIENCE_MS },
  );
  const columns = useMemo(() => columnsOf(list.data ?? []), [list.data]);
  return (
    <div className="fill">
      <div className="toolbar bar">
        <SearchBox label="Search changes" value={search} onText={setSearch} />
        <Select
          aria-label="Change"
          value={change}
          none="All changes"
          options={Object.keys(TONES).map((value) => ({ value, label: `${capitalised(value)}s` }))}
          onChoose={setChange}
        />
        <ExportButton path={path} name={`changes-${run.task}`} query={filter} />
      </div>
      <Loaded query={list}>
        {(changes) =>
          changes.length > 0 ? (
            <>
              <DataGrid
                key={JSON.stringify(filter)}
                label="Changes"
                rows={changes}
                columns={columns}
                onNearEnd={list.more}
              />
              <div className="grid-foot">
                {plural(changes.length, "change")}
                {list.hasMore && " so far. Scroll for more."}
              </div>
            </>
          ) : filter.change || filter.search ? (
            <Empty icon={SearchX} title="No change matches the filter" />
          ) : (
            <Empty
              icon={GitCompareArrows}
              title={isLive(run) ? "No changes so far" : "No changes to list"}
            >
              <p>
                Rows that a run inserts, updates or deletes are listed here. Documents and files are
                not, nor consumers that keep no journal.
              </p>
            </Empty>
          )
        }
      </Loaded>
    </div>
  );
}
