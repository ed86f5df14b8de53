import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useMemo, useState } from "react";
import { Link, useLocation } from "wouter";
import { useMay } from "../api/caller";
import { ApiError, ask } from "../api/client";
import { useDefinition } from "../api/objects";
import type { Checked, Kind, Page, Problem } from "../api/types";
import { asText, parsePath, writeJson } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { kindSchema, useSchema } from "../definition/schema";
import { TaskPage } from "../designer/TaskPage";
import { NO_PROBLEMS } from "../editor/draft";
import { EditorControls, refusedProblems } from "../editor/EditorControls";
import { EditorPage } from "../editor/EditorPage";
import { keyOf } from "../editor/kept";
import type { Base, Kept } from "../editor/kept";
import { inPlainWords } from "../editor/plainWords";
import { unsaved } from "../editor/unsaved";
import { useEditor } from "../editor/useEditor";
import { ProblemLines } from "../forms/Labelled";
import { ObjectForm } from "../forms/ObjectForm";
import { EventList, RaiseButton } from "../monitor/EventList";
import { DataView } from "../rows/DataView";
import { DATA_KINDS, editorHref, isKind, KINDS, objectHref } from "../tree/kinds";
import { Empty, Loaded } from "../ui/Notice";
import { useSettled } from "../ui/useSettled";
import { LineageView } from "./LineageView";
import { TestButton } from "./TestButton";

export default function ObjectPage({
  id,
  kind = "",
  tab,
}: {
  id?: string;
  kind?: string;
  tab?: string;
}) {
  const blank = useMemo(() => ({ value: { kind } }), [kind]);
  return id === undefined ? (
    <AnyObject base={blank} tab={tab} />
  ) : (
    <SavedObject id={id} tab={tab} />
  );
}

function Missing({ title }: { title: string }) {
  return (
    <Empty icon={SearchX} title={title}>
      <Link href="/">Go to the repository</Link>
    </Empty>
  );
}

function SavedObject({ id, tab }: { id: string; tab?: string }) {
  const definition = useDefinition(id);
  // Work on an object that has been deleted since can still be saved.
  const [kept] = useState(() => unsaved.read<Kept>(keyOf({ value: { id } })));
  if (definition.error instanceof ApiError && definition.error.status === 404) {
    if (kept) return <AnyObject base={{ ...kept.base, version: undefined }} tab={tab} />;
    return <Missing title={`There is no object called ${id}`} />;
  }
  return <Loaded query={definition}>{(base) => <AnyObject base={base} tab={tab} />}</Loaded>;
}

function AnyObject({ base, tab }: { base: Base; tab?: string }) {
  const kind = asText(base.value.kind);
  if (!isKind(kind)) return <Missing title="There is no such kind of object" />;
  return kind === "task" ? (
    <TaskPage base={base} tab={tab} />
  ) : (
    <ObjectEditor base={base} kind={kind} tab={tab} />
  );
}

function useProblems(value: JsonObject, isWanted: boolean): Problem[] {
  const settled = useSettled(value);
  const { data } = useQuery({
    queryKey: ["check", writeJson(settled)],
    queryFn: ({ signal }) =>
      ask<Page<Checked>>("api/definitions/check", {
        method: "POST",
        json: [settled],
        signal,
      }),
    enabled: isWanted,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  // What has not been filled in yet is no mistake until someone tries to save.
  return useMemo(
    () =>
      (isWanted &&
        data?.items[0]?.problems.filter(({ path }) => value[parsePath(path)[0] ?? ""] != null)) ||
      NO_PROBLEMS,
    [isWanted, data, value],
  );
}

function ObjectEditor({ base, kind, tab }: { base: Base; kind: Kind; tab?: string }) {
  const [, navigate] = useLocation();
  const mayDefine = useMay("admin");
  const editor = useEditor(base, (created) => navigate(objectHref(created), { replace: true }));

  const checked = useProblems(editor.value, mayDefine && editor.isDirty);
  const problems = refusedProblems(editor) ?? checked;
  const knownKeys = Object.keys(kindSchema(useSchema(), kind).properties ?? {});
  const id = asText(base.value.id);
  const look = KINDS[kind];
  const tabs = [
    ...(id && DATA_KINDS.includes(kind)
      ? [{ id: "data", label: kind === "table" || kind === "dictionary" ? "Rows" : "Content" }]
      : []),
    { id: "definition", label: "Definition", badge: problems.length, isAlarming: true },
    { id: "yaml", label: "YAML" },
    ...(id
      ? [kind === "event" ? { id: "raised", label: "Raised" } : { id: "lineage", label: "Lineage" }]
      : []),
  ];
  const current = (tabs.find((each) => each.id === tab) ?? tabs[0])?.id;
  const isEditing = current === "definition" || current === "yaml" || editor.isDirty;

  return (
    <EditorPage
      editor={editor}
      problems={problems}
      heading={{
        icon: look.icon,
        hue: look.hue,
        title: asText(editor.base.value.name) || id || `New ${kind}`,
        detail: id ? `${look.label} · ${id}` : look.purpose,
      }}
      tabs={tabs}
      current={current}
      onTab={(next) => navigate(editorHref(kind, id, next), { replace: true })}
      actions={
        <>
          {id && kind === "event" && <RaiseButton event={id} />}
          {id && mayDefine && (kind === "connection" || kind === "link") && (
            <TestButton id={id} isDirty={editor.isDirty} />
          )}
          {mayDefine && isEditing && <EditorControls editor={editor} />}
        </>
      }
    >
      {current === "data" && <DataView id={id} />}
      {current === "lineage" && <LineageView id={id} />}
      {current === "raised" && (
        <div className="content">
          <EventList event={id} />
        </div>
      )}
      {current === "definition" && (
        <div className="content narrow">
          <div className="card form stack">
            <ProblemLines
              problems={problems
                .filter(({ path }) => !knownKeys.includes(String(parsePath(path)[0])))
                .map(inPlainWords)}
            />
            <ObjectForm isNew={editor.isNew} />
          </div>
        </div>
      )}
    </EditorPage>
  );
}
