import { CircleCheck, Download, SearchX } from "lucide-react";
import { useDeferredValue, useEffect, useMemo, useState } from "react";
import { download, route, send } from "../api/client";
import type { Call } from "../api/client";
import { useList } from "../api/lists";
import type { ErrorEntry, Page, Run } from "../api/types";
import { Select } from "../forms/inputs";
import { useMay } from "../shell/caller";
import { Button } from "../ui/Button";
import { DataGrid } from "../ui/DataGrid";
import { count, plural } from "../ui/format";
import { MenuButton } from "../ui/Menu";
import { Empty, Loaded } from "../ui/Notice";
import { SearchBox } from "../ui/SearchBox";
import { toastError } from "../ui/Toasts";
import { textAsRead, useMending } from "./corrections";
import type { Mending } from "./corrections";
import { errorColumns, surveyOf } from "./errorColumns";
import { ReplayButtons } from "./ReplayButtons";
import { isLive, total } from "./runs";

const PAGE_SIZE = 5000;
/** Filters work on what has been read. Past this, a browser's memory is the limit. */
const MOST_ENTRIES = 250_000;
const EXPORTS = { xlsx: "Workbook", csv: "CSV file", json: "JSON", html: "Web page" };

type Entry = ErrorEntry & { searchText: string };

/** Entries hold no inexact numbers, so the browser's own fast parser will do. */
async function readEntries(path: string, call: Call): Promise<Page<Entry>> {
  const { items, next } = (await (await send(path, call)).json()) as Page<ErrorEntry>;
  const searchText = (entry: ErrorEntry) =>
    [entry.row, entry.code, entry.field, entry.message, entry.file, ...Object.values(entry.record)]
      .join("\n")
      .toLowerCase();
  return {
    items: items.map((entry) => Object.assign(entry, { searchText: searchText(entry) })),
    next,
  };
}

export function ErrorsView({ run, edition }: { run: Run; edition: string }) {
  const list = useList(
    route`api/runs/${run.id}/errors`,
    { limit: PAGE_SIZE },
    { edition, read: readEntries },
  );
  const { more } = list;
  const hasRoom = (list.data?.length ?? 0) < MOST_ENTRIES;
  useEffect(() => {
    if (hasRoom) more?.();
  }, [hasRoom, more]);
  const remark = !list.hasMore
    ? isLive(run)
      ? " so far. The list is read again when the run ends"
      : ""
    : hasRoom
      ? ", and more are being read"
      : ". The rest are in the export";
  return (
    <Loaded query={list}>
      {(entries) =>
        entries.length > 0 ? (
          <ErrorGrid run={run} entries={entries} remark={remark} />
        ) : (
          <Empty
            icon={CircleCheck}
            title={isLive(run) ? "No bad records so far" : "No bad records"}
          >
            <p>Records that a consumer cannot take are listed here, to be mended and replayed.</p>
          </Empty>
        )
      }
    </Loaded>
  );
}

function ErrorGrid({ run, entries, remark }: { run: Run; entries: Entry[]; remark: string }) {
  const [filter, setFilter] = useState({ text: "", code: "", source: "", step: "" });
  const applied = useDeferredValue(filter);
  const [selected, setSelected] = useState<Entry>();
  const mending = useMending(run.id);
  const canMend = useMay("operator") && !run.dryRun && !isLive(run) && total(run, "skipped") > 0;
  const survey = useMemo(() => surveyOf(entries), [entries]);
  const shown = useMemo(() => {
    const text = applied.text.toLowerCase();
    const fits = (entry: Entry, key: "code" | "source" | "step") =>
      !applied[key] || entry[key] === applied[key];
    return entries.filter(
      (entry) =>
        fits(entry, "code") &&
        fits(entry, "source") &&
        fits(entry, "step") &&
        entry.searchText.includes(text),
    );
  }, [entries, applied]);
  const exports = Object.entries(EXPORTS).map(([format, label]) => ({
    label,
    run: () =>
      void download(route`api/runs/${run.id}/errors`, `errors-${run.task}.${format}`, {
        format,
      }).catch(toastError),
  }));
  const choice = (key: "source" | "step", label: string, values: string[]) =>
    values.length > 1 && (
      <Select
        aria-label={label}
        value={filter[key]}
        none={`All ${key}s`}
        options={values.map((value) => ({ value }))}
        onChoose={(value) => setFilter({ ...filter, [key]: value })}
      />
    );

  return (
    <div className="fill">
      <div className="toolbar bar">
        <SearchBox
          label="Filter errors"
          value={filter.text}
          onText={(text) => setFilter({ ...filter, text })}
        />
        <Select
          aria-label="Code"
          value={filter.code}
          none="All codes"
          options={[...survey.codes].map(([value, number]) => ({
            value,
            label: `${value} (${count(number)})`,
          }))}
          onChoose={(code) => setFilter({ ...filter, code })}
        />
        {choice("source", "Source", survey.sources)}
        {choice("step", "Step", survey.steps)}
        <MenuButton icon={Download} items={exports}>
          Export
        </MenuButton>
        <span className="spacer" />
        {canMend && <ReplayButtons run={run} mending={mending} />}
      </div>
      {shown.length === 0 ? (
        <Empty icon={SearchX} title="No error matches the filter" />
      ) : (
        <DataGrid<ErrorEntry>
          key={JSON.stringify(applied)}
          label="Errors"
          rows={shown}
          columns={errorColumns(entries, survey, mending, canMend)}
          onSelect={(entry) => setSelected(entry as Entry)}
        />
      )}
      {selected && (
        <Detail entry={selected} entries={entries} mending={mending} canMend={canMend} />
      )}
      <div className="grid-foot">
        <span role="status">
          {shown.length < entries.length && `${count(shown.length)} of `}
          {plural(entries.length, "error")}
          {remark}.
        </span>{" "}
        {canMend && "To mend a cell, double-click it or type over it. Then replay. "}
        {run.status === "failed" &&
          "A record that stops a run is not replayed: mend the input, or let the consumer skip bad records, and run again."}
        {run.dryRun && " Records can be mended after a real run."}
      </div>
    </div>
  );
}

interface DetailProps {
  entry: ErrorEntry;
  entries: ErrorEntry[];
  mending: Mending;
  canMend: boolean;
}

/** The whole message, and the offer to mend the same mistake everywhere. */
function Detail({ entry, entries, mending, canMend }: DetailProps) {
  const field =
    Object.keys(entry.record).find((id) => mending.textOf(entry, id) !== undefined) ?? "";
  const text = mending.textOf(entry, field);
  const alike =
    text === undefined
      ? []
      : entries.filter(
          (other) =>
            other.source === entry.source &&
            other.field === entry.field &&
            other.code === entry.code &&
            textAsRead(other, field) === textAsRead(entry, field) &&
            mending.textOf(other, field) === undefined,
        );
  return (
    <div className="toolbar detail">
      <p>
        <b>
          {entry.file ?? entry.source}, row {entry.row}
          {entry.field && `, ${entry.field}`}:
        </b>{" "}
        {entry.message}
      </p>
      <span className="spacer" />
      {canMend && entry.code === "MALFORMED_RECORD" && !mending.isMended(entry) && (
        <Button onClick={() => mending.accept(entry)}>Take it as shown</Button>
      )}
      {text !== undefined && alike.length > 0 && (
        <Button onClick={() => mending.mend(alike, field, text)}>
          Mend {plural(alike.length, "other")} with the same {field}
        </Button>
      )}
    </div>
  );
}
