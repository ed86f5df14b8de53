import { useQuery } from "@tanstack/react-query";
import { CircleCheck, CircleMinus, CircleX } from "lucide-react";
import { ask } from "../api/client";
import type { Health } from "../api/types";
import { capitalised } from "../ui/format";
import { Loaded } from "../ui/Notice";
import { PageHeader } from "../ui/PageHeader";
import { HEALTH_REFRESH_MS, RouteTable } from "./RouteTable";

function CheckTile({ check: { name, status, data } }: { check: Health["checks"][number] }) {
  const [Icon, hue, state] =
    data?.configured === false
      ? [CircleMinus, "grey", "Not set up"]
      : status === "UP"
        ? [CircleCheck, "green", "Up"]
        : [CircleX, "red", "Down"];
  return (
    <li className="card tile">
      <span className="emblem" data-hue={hue}>
        <Icon aria-hidden />
      </span>
      <b>{capitalised(name.replace(/ health check$/, "").replaceAll("-", " "))}</b>
      <span className="muted">{state}</span>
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
              {checks
                .toSorted((a, b) => a.name.localeCompare(b.name))
                .map((check, index) => (
                  <CheckTile key={index} check={check} />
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
