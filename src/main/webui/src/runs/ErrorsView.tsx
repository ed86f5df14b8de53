import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { CircleCheck, SearchX, Split } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { useMay } from "../api/caller";
import { ask, route } from "../api/client";
import { SCAN_PATIENCE_MS, useList } from "../api/lists";
import type { Counts, ErrorEntry, ErrorSummary, Run } from "../api/types";
import { Select } from "../forms/inputs";
import { useSetting } from "../ui/address";
import { DataGrid } from "../ui/DataGrid";
import { ExportButton } from "../ui/ExportButton";
import { capitalised, count, plural } from "../ui/format";
import { Empty, Failure, Loaded } from "../ui/Notice";
import { SearchBox } from "../ui/SearchBox";
import { useSettled } from "../ui/useSettled";
import { useCorrections } from "./corrections";
import { errorColumns, surveyOf } from "./errorColumns";
import { ErrorDetail } from "./ErrorDetail";
import { ReplayButtons } from "./ReplayButtons";
import { isLive, total, useSequel } from "./runs";

const PAGE_SIZE = 1000;

/** One of the list's filters, with the number of errors for each value. */
function Choice({ name, counts = {} }: { name: string; counts: Counts | undefined }) {
  const [value, choose] = useSetting(name);
  const options = Object.entries(counts).map(([each, number]) => ({
    value: each,
    label: `${each} (${count(number)})`,
  }));
  return (
    (name === "code" || !!value || options.length > 1) && (
      <Select
        aria-label={capitalised(name)}
        value={value}
        none={`All ${name}s`}
        options={options}
        onChoose={choose}
      />
    )
  );
}

export function ErrorsView({ run, edition }: { run: Run; edition: string }) {
  const [search, setSearch] = useSetting("search");
  const filter = {
    search: useSettled(search) || undefined,
    code: useSetting("code")[0] || undefined,
    field: useSetting("field")[0] || undefined,
    source: useSetting("source")[0] || undefined,
    step: useSetting("step")[0] || undefined,
  };
  const path = route`api/runs/${run.id}/errors`;
  const patienceMs = SCAN_PATIENCE_MS;
  const list = useList<ErrorEntry>(path, { ...filter, limit: PAGE_SIZE }, { edition, patienceMs });
  const summing = useQuery({
    queryKey: ["error summary", run.id, filter, edition],
    queryFn: ({ signal }) =>
      ask<ErrorSummary>(`${path}/summary`, { query: filter, signal, patienceMs }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const summary = summing.data;
  const [selected, setSelected] = useState<ErrorEntry>();
  const corrections = useCorrections(run.id);
  const { undoneBy, replayedBy } = useSequel(run);
  const { clear } = corrections;
  useEffect(() => {
    if (replayedBy) clear();
  }, [replayedBy, clear]);
  const canCorrect =
    useMay("operator") &&
    !undoneBy &&
    !replayedBy &&
    !run.dryRun &&
    !isLive(run) &&
    total(run, "skipped") > 0;
  const survey = useMemo(() => surveyOf(list.data ?? []), [list.data]);
  if (summary?.total === 0) return <NoErrors run={run} />;

  return (
    <div className="fill">
      <div className="toolbar bar">
        <SearchBox label="Filter errors" value={search} onText={setSearch} />
        <Choice name="code" counts={summary?.codes} />
        <Choice name="field" counts={summary?.fields} />
        <Choice name="source" counts={summary?.sources} />
        <Choice name="step" counts={summary?.steps} />
        <ExportButton path={path} name={`errors-${run.task}`} query={filter} />
        <span className="spacer" />
        {canCorrect && (
          <ReplayButtons
            run={run}
            corrections={corrections}
            hasSuperseded={!!summary?.codes.SUPERSEDED}
          />
        )}
      </div>
      {!list.error && <Failure error={summing.error} retry={summing.refetch} />}
      <Loaded query={list}>
        {(entries) =>
          entries.length === 0 ? (
            summary && <Empty icon={SearchX} title="No error matches the filter" />
          ) : (
            <>
              <DataGrid
                key={JSON.stringify(filter)}
                label="Errors"
                rows={entries}
                columns={errorColumns(entries, survey, corrections, canCorrect)}
                onSelect={setSelected}
                onNearEnd={list.more}
              />
              {selected && entries.includes(selected) && (
                <ErrorDetail
                  path={path}
                  entry={selected}
                  corrections={corrections}
                  canCorrect={canCorrect && selected.skipped}
                />
              )}
            </>
          )
        }
      </Loaded>
      <div className="grid-foot">
        <span role="status">
          {summary &&
            `${summary.matching < summary.total ? `${count(summary.matching)} of ` : ""}${plural(summary.total, "error")}${isLive(run) ? " so far. The list is read again when the run ends" : ""}.`}
        </span>{" "}
        {canCorrect && "To correct a cell, double-click it or type over it. Then replay. "}
        {run.status === "failed" &&
          "A record that stops a run is not replayed: fix the input, or let the consumer skip bad records, and run again."}
        {run.dryRun && " Records can be corrected after a real run."}
      </div>
    </div>
  );
}

function NoErrors({ run }: { run: Run }) {
  const diverted = total(run, "rejected", "dropped");
  return diverted > 0 ? (
    <Empty icon={Split} title={`${plural(diverted, "bad record")} met an error output`}>
      <p>
        The overview shows where they went. Only the records that a consumer skips are listed here.
      </p>
    </Empty>
  ) : (
    <Empty icon={CircleCheck} title={isLive(run) ? "No bad records so far" : "No bad records"}>
      <p>Records that a consumer cannot take are listed here, to be corrected and replayed.</p>
    </Empty>
  );
}
