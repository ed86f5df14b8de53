import { Link } from "wouter";
import { useMay } from "../api/caller";
import { useObjects } from "../api/objects";
import { asText } from "../definition/json";
import { keptDefinitions } from "../editor/kept";
import { useRuns } from "../runs/runs";
import { RunTable } from "../runs/RunTable";
import { isKind, KINDS, objectHref } from "../tree/kinds";
import { ago } from "../ui/format";
import { PageHeader } from "../ui/PageHeader";
import { Tile } from "./Tile";

const LATEST_RUNS = 12;
const LATEST_OBJECTS = 4;

function FirstSteps() {
  return (
    <section className="stack">
      <h2>Welcome to Drover</h2>
      <p className="muted">
        Load files and tables, and account for every record. Make a place for the data, then draw a
        task that fills it.
      </p>
      <div className="tiles">
        {(["table", "dictionary", "document", "task"] as const).map((kind) => (
          <Tile
            key={kind}
            href={`/new/${kind}`}
            kind={kind}
            title={`New ${kind}`}
            detail={KINDS[kind].purpose}
          />
        ))}
      </div>
    </section>
  );
}

function UnsavedWork() {
  const kept = keptDefinitions();
  if (kept.length === 0) return null;
  return (
    <section className="stack" aria-label="Not saved yet">
      <h2>Not saved yet</h2>
      <div className="tiles">
        {kept.map(({ base, work }) => {
          const [id, kind] = [asText(base.value.id), asText(base.value.kind)];
          const href = id
            ? objectHref(id, kind === "task" ? "design" : "definition")
            : `/new/${kind}`;
          return (
            isKind(kind) && (
              <Tile
                key={href}
                href={href}
                kind={kind}
                title={asText(work.value.name ?? work.value.id) || `New ${kind}`}
                detail="Kept until this tab is closed"
              />
            )
          );
        })}
      </div>
    </section>
  );
}

export function HomePage() {
  const objects = useObjects().data;
  const runs = useRuns({ limit: LATEST_RUNS });
  const mayDefine = useMay("admin");
  const latest =
    objects
      ?.toSorted((a, b) => Date.parse(b.savedAt) - Date.parse(a.savedAt))
      .slice(0, LATEST_OBJECTS) ?? [];
  return (
    <main className="page">
      <PageHeader
        title="Repository"
        detail="Tasks, and the tables, dictionaries and documents that they load"
      />
      <div className="content">
        {objects?.length === 0 && mayDefine && <FirstSteps />}
        {mayDefine && <UnsavedWork />}
        {latest.length > 0 && (
          <section className="stack">
            <h2>Lately saved</h2>
            <div className="tiles">
              {latest.map(({ id, kind, name, savedAt }) => (
                <Tile
                  key={id}
                  href={objectHref(id)}
                  kind={kind}
                  title={name ?? id}
                  detail={`${KINDS[kind].label} · ${ago(savedAt)}`}
                />
              ))}
            </div>
          </section>
        )}
        <section className="stack">
          <div className="toolbar">
            <h2>Latest runs</h2>
            <span className="spacer" />
            {runs.hasMore && <Link href="/runs">All runs</Link>}
          </div>
          <RunTable runs={{ ...runs, more: undefined }} />
        </section>
      </div>
    </main>
  );
}
