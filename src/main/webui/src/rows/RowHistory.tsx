import { X } from "lucide-react";
import { Link } from "wouter";
import { route } from "../api/client";
import { SCAN_PATIENCE_MS, useList } from "../api/lists";
import type { Layout, RowChange } from "../api/types";
import { own, sameJson } from "../definition/json";
import { Button, IconButton } from "../ui/Button";
import { Value } from "../ui/columns";
import { capitalised, moment } from "../ui/format";
import { Loaded } from "../ui/Notice";
import { useSettled } from "../ui/useSettled";
import { Timeline } from "./Timeline";

interface RowHistoryProps {
  id: string;
  layout: Layout;
  /** The values of its key. */
  element: string[];
  asOf: string | undefined;
  onClose: () => void;
}

/** One row's versions, and the runs that have written it. */
export function RowHistory({ onClose, ...row }: RowHistoryProps) {
  const { id, layout, element } = row;
  // It reads the journals, so it waits while someone moves through the rows.
  const key = useSettled(element);
  const changes = useList<RowChange>(
    route`api/objects/${id}/history`,
    { key, limit: 20 },
    { patienceMs: SCAN_PATIENCE_MS },
  );
  return (
    <aside className="panel" aria-label="History">
      <header>
        <h2>History of {element.join(", ")}</h2>
        <IconButton icon={X} label="Close the history" onClick={onClose} />
      </header>
      <div className="stack panel-body" tabIndex={0}>
        {layout.period && <Timeline {...row} period={layout.period} />}
        <h3>Written by</h3>
        <Loaded query={key === element ? changes : { ...changes, data: undefined }}>
          {(entries) =>
            entries.length === 0 ? (
              <p className="muted">No run that is still kept has written it.</p>
            ) : (
              <div className="stack" role="group" aria-label="Written by">
                {entries.map((entry, index) => (
                  <Written key={index} entry={entry} />
                ))}
              </div>
            )
          }
        </Loaded>
        {changes.more && <Button onClick={changes.more}>Show earlier changes</Button>}
      </div>
    </aside>
  );
}

function Written({
  entry: { run, task, time, startedBy, change, before, after },
}: {
  entry: RowChange;
}) {
  const fields = Object.keys(after ?? {}).filter(
    (field) => !sameJson(own(before, field) ?? null, own(after, field)),
  );
  return (
    <div>
      <p>
        <b>{capitalised(change)}</b> by <Link href={route`/runs/${run}`}>{task}</Link>{" "}
        <span className="muted">
          {moment(time)}
          {startedBy && `, ${startedBy}`}
        </span>
      </p>
      <dl className="facts">
        {fields.map((field) => (
          <div key={field}>
            <dt>{field}</dt>
            <dd>
              {before && (
                <>
                  <del>
                    <Value value={own(before, field)} />
                  </del>{" "}
                  →{" "}
                </>
              )}
              <Value value={own(after, field)} />
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
