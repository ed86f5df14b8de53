import { ArrowRight } from "lucide-react";
import { Link } from "wouter";
import { useLineage, useSummary } from "../api/objects";
import { KINDS, objectHref } from "../tree/kinds";
import { Loaded } from "../ui/Notice";
import { Tile } from "./Tile";

function Node({ id }: { id: string }) {
  const { kind = "task", name } = useSummary(id) ?? {};
  return <Tile href={objectHref(id)} kind={kind} title={name ?? id} detail={KINDS[kind].label} />;
}

function Side({ title, tasks }: { title: string; tasks: string[] }) {
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      {tasks.map((task) => (
        <Node key={task} id={task} />
      ))}
      {tasks.length === 0 && <p className="muted">No task</p>}
    </section>
  );
}

/** Where an object's data comes from, and where it goes. */
export function LineageView({ id }: { id: string }) {
  return (
    <Loaded query={useLineage(id)}>
      {({ writtenBy, readBy, usedBy }) => {
        const others = usedBy.filter((user) => ![...writtenBy, ...readBy].includes(user));
        return (
          <div className="content narrow">
            <figure className="lineage" aria-label="Lineage">
              <Side title="Written by" tasks={writtenBy} />
              <ArrowRight aria-hidden />
              <Node id={id} />
              <ArrowRight aria-hidden />
              <Side title="Read by" tasks={readBy} />
            </figure>
            {others.length > 0 && (
              <p className="toolbar">
                Also named by{" "}
                {others.map((user) => (
                  <Link key={user} href={objectHref(user)}>
                    {user}
                  </Link>
                ))}
              </p>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}
