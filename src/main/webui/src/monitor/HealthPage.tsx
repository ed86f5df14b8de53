import { useQuery } from "@tanstack/react-query";
import { CircleCheck, CircleMinus, CircleX } from "lucide-react";
import { ask } from "../api/client";
import type { Health } from "../api/types";
import { asText, own } from "../definition/json";
import { capitalised } from "../ui/format";
import { Loaded } from "../ui/Notice";
import { PageHeader } from "../ui/PageHeader";
import { HEALTH_REFRESH_MS, RouteTable } from "./RouteTable";

const NAMES = { context: "Camel", "Database connections health check": "Repository" };

/** A check that serves two probes is reported twice, and one that is turned off says nothing. */
function telling(checks: Health["checks"]) {
  const active = checks.filter(({ data }) => data?.["check.enabled"] !== false);
  return [...Map.groupBy(active, ({ name }) => name).values()]
    .flatMap((same) => same.find(({ status }) => status !== "UP") ?? same.slice(0, 1))
    .sort((a, b) => a.name.localeCompare(b.name));
}

function CheckTile({
  check: { name, status, data },
  isStale,
}: {
  check: Health["checks"][number];
  isStale: boolean;
}) {
  const [Icon, hue, state] = isStale
    ? [CircleMinus, "grey", "Not known"]
    : data?.configured === false
      ? [CircleMinus, "grey", "Not set up"]
      : status === "UP"
        ? [CircleCheck, "green", "Up"]
        : [CircleX, "red", "Down"];
  return (
    <li className="card tile">
      <span className="emblem" data-hue={hue}>
        <Icon aria-hidden />
      </span>
      <b>{own(NAMES, name) ?? capitalised(name.replaceAll("-", " "))}</b>
      <span className="muted">{state}</span>
      {state === "Down" &&
        Object.entries(data ?? {}).map(([part, words]) => (
          <p key={part} className="problem">
            <b>{part}:</b> {asText(words)}
          </p>
        ))}
    </li>
  );
}

export function HealthPage() {
  const health = useQuery({
    queryKey: ["health"],
    queryFn: () => ask<Health>("q/health", { tolerate: 503 }),
    refetchInterval: HEALTH_REFRESH_MS,
  });
  return (
    <main className="page">
      <PageHeader title="Health" detail="Of the instance that answers this page" />
      <div className="content">
        <Loaded query={health}>
          {({ checks }) => (
            <ul className="tiles" aria-label="Checks">
              {telling(checks).map((check, index) => (
                <CheckTile key={index} check={check} isStale={health.isError} />
              ))}
            </ul>
          )}
        </Loaded>
        <section className="stack">
          <h2>Routes</h2>
          <RouteTable />
        </section>
      </div>
    </main>
  );
}
