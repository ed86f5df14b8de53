import { route } from "../api/client";
import { useList } from "../api/lists";
import type { Layout } from "../api/types";
import { asText, own, sameJson } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { Button } from "../ui/Button";
import { Value } from "../ui/columns";
import { classes, plural } from "../ui/format";
import { Loaded } from "../ui/Notice";

interface TimelineProps {
  id: string;
  layout: Layout;
  period: { start: string; end: string };
  /** The values of its key. */
  element: string[];
  asOf: string | undefined;
}

interface Version {
  start: string;
  end: string;
  row: JsonObject;
}

/** The share of the strip that an open bound reaches into. */
const OPEN_MARGIN = 15;

/** Wall-clock times, which no zone may shift. */
const timeOf = (text: string) => Date.parse(text.includes("T") ? `${text}Z` : text);

const spanOf = ({ start, end }: Version) =>
  `${start || "The beginning"} → ${end || "open"}`.replaceAll(/(?<=\d)T/g, " ");

function holds({ start, end }: Version, asOf: string | undefined) {
  return (
    !!asOf && (!start || timeOf(start) <= timeOf(asOf)) && (!end || timeOf(asOf) < timeOf(end))
  );
}

function Strip({ versions, asOf }: { versions: Version[]; asOf: string | undefined }) {
  const times = versions.flatMap(({ start, end }) => [start, end].filter(Boolean).map(timeOf));
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  const from = versions[0]?.start ? 0 : OPEN_MARGIN;
  const to = versions.at(-1)?.end ? 100 : 100 - OPEN_MARGIN;
  const place = (text: string) =>
    last > first
      ? from + ((timeOf(text) - first) / (last - first)) * (to - from)
      : from || (to < 100 ? 0 : 100);
  return (
    <div className="strip" aria-hidden>
      {versions.map((version, index) => (
        <span
          key={index}
          title={spanOf(version)}
          className={classes(holds(version, asOf) && "current", !version.end && "open")}
          style={{
            left: `${version.start ? place(version.start) : 0}%`,
            right: `${version.end ? 100 - place(version.end) : 0}%`,
          }}
        />
      ))}
    </div>
  );
}

/** One element's versions, oldest first, each with what it changed. */
export function Timeline({ id, layout, period, element, asOf }: TimelineProps) {
  const list = useList<JsonObject>(route`api/objects/${id}/rows`, { key: element, limit: 200 });
  const fields = layout.fields.filter(
    (field) => ![...layout.key, period.start, period.end].includes(field.id),
  );
  return (
    <Loaded query={list}>
      {(rows) => {
        const versions = rows.map((row) => ({
          start: asText(own(row, period.start)),
          end: asText(own(row, period.end)),
          row,
        }));
        return (
          <div className="stack">
            <Strip versions={versions} asOf={asOf} />
            <p className="hint">
              {plural(versions.length, "version")}. Each includes its start and excludes its end.
            </p>
            <ol className="timeline">
              {versions.map((version, index) => {
                const [previous, next] = [versions[index - 1], versions[index + 1]];
                return (
                  <li key={index} className={classes(holds(version, asOf) && "current")}>
                    <b>{spanOf(version)}</b>
                    <dl className="facts">
                      {fields.map((field) => (
                        <div
                          key={field.id}
                          className={classes(
                            previous &&
                              !sameJson(own(previous.row, field.id), own(version.row, field.id)) &&
                              "changed",
                          )}
                        >
                          <dt>{field.name ?? field.id}</dt>
                          <dd>
                            <Value value={own(version.row, field.id)} />
                          </dd>
                        </div>
                      ))}
                    </dl>
                    {next && next.start !== version.end && (
                      <p className="gap">No version until {next.start}</p>
                    )}
                  </li>
                );
              })}
            </ol>
            {list.more && <Button onClick={list.more}>Show later versions</Button>}
          </div>
        );
      }}
    </Loaded>
  );
}
