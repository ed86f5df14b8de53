import type { Run } from "../api/types";
import { own } from "../definition/json";
import type { JsonObject } from "../definition/json";
import {
  idOf,
  isConsumer,
  isProvider,
  linksOf,
  outputAt,
  outputsOf,
  stepAt,
} from "../designer/ports";
import type { Link } from "../designer/ports";

const countOf = (run: Run, step: JsonObject, name: string) => own(own(run.steps, idOf(step)), name);

/** What a link's source says has left it, if its counts are of that output alone. */
function sent(task: JsonObject, run: Run, { from }: Link): number | undefined {
  const source = stepAt(task, from.step);
  if (isConsumer(source)) return undefined;
  if (isProvider(source)) {
    const read = countOf(run, source, "read");
    return read && read - (countOf(run, source, "filtered") ?? 0);
  }
  if (!outputAt(task, from)?.isError) {
    const hasOneOutput = outputsOf(source).filter((output) => !output.isError).length === 1;
    return hasOneOutput ? countOf(run, source, "emitted") : undefined;
  }
  const rivals = linksOf(task).filter(
    (other) =>
      other.from.step === from.step &&
      other.from.port !== from.port &&
      outputAt(task, other.from)?.isError,
  );
  return rivals.length === 0 ? countOf(run, source, "rejected") : undefined;
}

/** The records that went along a link. Counts are kept by step, so for a few links they do not tell. */
export function countOn(task: JsonObject, run: Run, link: Link): number | undefined {
  const known = sent(task, run, link);
  if (known !== undefined) return known;
  const others = linksOf(task).filter(
    ({ to }) => to.step === link.to.step && to.port !== link.to.port,
  );
  // Until the end, what the other links have sent may not have been received.
  if (others.length > 0 && run.status !== "succeeded" && run.status !== "partial") return undefined;
  const received = countOf(run, stepAt(task, link.to.step), "received") ?? NaN;
  const rest = others.reduce((left, other) => left - (sent(task, run, other) ?? NaN), received);
  return Number.isNaN(rest) ? undefined : rest;
}
