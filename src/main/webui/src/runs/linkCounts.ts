import type { Run } from "../api/types";
import { own } from "../definition/json";
import type { JsonObject } from "../definition/json";
import {
  idOf,
  inputsOf,
  isConsumer,
  isProvider,
  linksOf,
  outputAt,
  outputsOf,
  stepAt,
} from "../designer/ports";
import type { Link } from "../designer/ports";

/** The records that went along a link. Counts are kept by step, so for some links they do not tell. */
export function countOn(task: JsonObject, run: Run, { from, to }: Link): number | undefined {
  const [source, target] = [stepAt(task, from.step), stepAt(task, to.step)];
  const of = (step: JsonObject, name: string) => own(own(run.steps, idOf(step)), name);
  const isError = outputAt(task, from)?.isError;
  if (isProvider(source) && of(source, "filtered") === undefined) return of(source, "read");
  if (isProvider(source)) return (of(source, "read") ?? 0) - (of(source, "filtered") ?? 0);
  const isOnlyOne = isError
    ? linksOf(task).every(
        (other) =>
          other.from.step !== from.step ||
          other.from.port === from.port ||
          !outputAt(task, other.from)?.isError,
      )
    : outputsOf(source).filter((output) => !output.isError).length === 1;
  if (isOnlyOne && !isConsumer(source)) return of(source, isError ? "rejected" : "emitted");
  return inputsOf(target).length === 1 ? of(target, "received") : undefined;
}
