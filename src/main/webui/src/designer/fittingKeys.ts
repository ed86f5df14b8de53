import type { Layout } from "../api/types";
import { formatOf, isZip } from "../definition/formats";
import { asText } from "../definition/json";
import type { JsonObject } from "../definition/json";
import type { Schema } from "../definition/schema";
import { takesKey } from "../definition/stepTypes";

const REPLY_FORMATS = ["json", "xml"];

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
    ({ key }) =>
      [
        key,
        step.request != null && takesKey(step, "paging")
          ? REPLY_FORMATS.includes(key)
          : !!fileName && (isAny || key === ownKey),
      ] as const,
  );
  const hasRows = !!layout && layout.kind !== "document";
  const isVersioned = !!layout?.period;
  const isCall = step.query != null || step.request != null;
  const isOpen = step.object == null && step.file == null;
  const method = asText(step.method);
  const isSnapshot = step.snapshot != null;
  const sweeps = method === "replace-all" || step.closeMissing != null || isSnapshot;
  const takesVersions = isVersioned && !isSnapshot && method !== "replace-all";
  const cutsVersions = takesVersions && method !== "update";
  return {
    object: step.file == null && !isCall,
    file: step.object == null && !isCall,
    connection: step.object == null,
    query: step.request == null && isOpen,
    request: step.query == null && isOpen,
    paging: step.request != null,
    batch: step.request != null,
    incremental: hasRows || isCall,
    newFilesOnly: step.file != null,
    settle: step.file != null && step.connection != null,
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
