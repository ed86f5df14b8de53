import type { Layout } from "../api/types";
import { formatOf, isZip } from "../definition/formats";
import { asText } from "../definition/json";
import type { JsonObject } from "../definition/json";
import type { Schema } from "../definition/schema";
import { takesKey } from "../definition/stepTypes";

/** Which of a provider's or consumer's keys fit what it reads or writes. Keys not named here always do. */
export function fittingKeys(
  root: Schema,
  step: JsonObject,
  layout: Layout | undefined,
): Record<string, boolean> {
  if (!takesKey(step, "object") || !takesKey(step, "file")) return {};
  const fileName = layout?.fileName ?? asText(step.file);
  const named = asText(step.format ?? layout?.format ?? undefined);
  // An archive may hold any format, and a parameter may give any extension.
  const isAny = !named && (fileName.endsWith("}") || isZip(fileName));
  const ownKey = formatOf(root, fileName, named)?.key;
  const formats = (root["x-formats"] ?? []).map(
    ({ key }) => [key, !!fileName && (isAny || key === ownKey)] as const,
  );
  const hasRows = !!layout && layout.kind !== "document";
  const isVersioned = !!layout?.period;
  const isQuery = step.query != null || step.connection != null;
  const method = asText(step.method);
  const isSnapshot = step.snapshot != null;
  const sweeps = method === "replace-all" || step.closeMissing != null || isSnapshot;
  const takesVersions = isVersioned && !isSnapshot && method !== "replace-all";
  const cutsVersions = takesVersions && method !== "update";
  return {
    object: step.file == null && !isQuery,
    file: step.object == null && !isQuery,
    connection: isQuery || (step.object == null && step.file == null),
    query: isQuery || (step.object == null && step.file == null),
    incremental: hasRows || isQuery,
    newFilesOnly: step.file != null,
    ...Object.fromEntries(formats),
    format: !!fileName,
    entry: fileName.endsWith("}") || isZip(fileName),
    asOf: isVersioned,
    key: layout?.kind === "table",
    method: hasRows,
    duplicates: hasRows,
    scope: hasRows,
    maxDeletes: sweeps || step.intersectingPeriods === true,
    cascade: hasRows,
    allowEmpty: sweeps || step.clear === true || !!fileName,
    undo: step.file == null,
    intersectingPeriods: cutsVersions && step.untilNext !== true,
    untilNext: cutsVersions && step.intersectingPeriods !== true,
    skipRedundant: takesVersions,
    closeMissing: takesVersions,
    snapshot: isVersioned && (!method || method === "add-and-update"),
  };
}
