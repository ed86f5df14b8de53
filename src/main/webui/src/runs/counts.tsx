import type { Counts } from "../api/types";
import { count } from "../ui/format";

export const LOSSES = ["skipped", "rejected", "dropped", "partial", "failed"];

/** Leaves out the noughts, unless there is nothing else. */
export function CountList({ counts }: { counts: Counts }) {
  const all = Object.entries(counts);
  const shown = all.some(([, number]) => number > 0)
    ? all.filter(([, number]) => number > 0)
    : all.slice(0, 1);
  return (
    <span className="counts">
      {shown.map(([name, number]) => (
        <span key={name} className={LOSSES.includes(name) ? "loss" : undefined}>
          <b>{count(number)}</b> {name}{" "}
        </span>
      ))}
    </span>
  );
}
