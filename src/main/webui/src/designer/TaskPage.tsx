import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ReactFlowProvider } from "@xyflow/react";
import { FlaskConical, Play, Workflow } from "lucide-react";
import { useMemo, useState } from "react";
import { useLocation } from "wouter";
import { useMay } from "../api/caller";
import { checkTask } from "../api/tasks";
import type { Samples } from "../api/tasks";
import { asText, writeJson } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { NO_PROBLEMS, problemsUnder } from "../editor/draft";
import { EditorControls, refusedProblems } from "../editor/EditorControls";
import { EditorPage } from "../editor/EditorPage";
import type { Base } from "../editor/kept";
import { useEditor } from "../editor/useEditor";
import { StartDialog } from "../runs/StartDialog";
import { TaskHistory } from "../runs/TaskHistory";
import { editorHref, objectHref } from "../tree/kinds";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Notice";
import { useSettled } from "../ui/useSettled";
import { Designer } from "./Designer";
import type { DrawerTab } from "./Drawer";
import { TriggersView } from "./TriggersView";

function useCheck(task: JsonObject, samples: Samples) {
  const settled = useSettled(task);
  const tried = useSettled(samples);
  const text = useMemo(() => writeJson(settled), [settled]);
  return useQuery({
    // Under "objects", so that it is repeated when one of them is saved, or a file is uploaded.
    queryKey: ["objects", "check", text, tried],
    queryFn: ({ signal }) => checkTask(settled, tried, signal),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: true,
    gcTime: 0,
  });
}

export function TaskPage({ base, tab = "design" }: { base: Base; tab?: string }) {
  const [, navigate] = useLocation();
  const mayDefine = useMay("admin");
  const mayRun = useMay("operator");
  const showSaved = (id: string) => navigate(objectHref(id, tab), { replace: true });
  const editor = useEditor(base, showSaved);

  const [samples, setSamples] = useState<Samples>({});
  const [selected, setSelected] = useState<number[]>([]);
  const [drawer, setDrawer] = useState<DrawerTab>();
  const [starting, setStarting] = useState<{ dryRun: boolean }>();
  const check = useCheck(editor.value, samples);
  const refused = refusedProblems(editor);
  // An empty canvas is where every task starts, and no mistake.
  const isBlank = writeJson(editor.value.steps ?? []) === "[]";
  const problems = refused ?? (isBlank ? undefined : check.data?.problems) ?? NO_PROBLEMS;

  const [shownRefusal, setShownRefusal] = useState(refused);
  if (refused !== shownRefusal) {
    setShownRefusal(refused);
    if (refused) setDrawer("problems");
    if (refused?.some(({ path }) => path === "id")) setSelected([]);
  }

  const id = asText(base.value.id);
  const showTab = (next: string) => navigate(editorHref("task", id, next), { replace: true });
  const mustSave = editor.isDirty || editor.isNew;
  function start(dryRun: boolean) {
    if (mustSave && mayDefine) editor.save(() => setStarting({ dryRun }));
    else setStarting({ dryRun });
  }
  function stopStarting() {
    setStarting(undefined);
    if (!id) showSaved(asText(editor.base.value.id));
  }
  const tabs = [
    { id: "design", label: "Design" },
    { id: "yaml", label: "YAML" },
    {
      id: "triggers",
      label: "Triggers",
      badge: problemsUnder(problems, ["triggers"]).length,
      isAlarming: true,
    },
    ...(id ? [{ id: "history", label: "History" }] : []),
  ];
  const current = tabs.some((each) => each.id === tab) ? tab : "design";
  const runButton = {
    disabled: editor.isSaving || !!editor.blocked,
    title: mustSave ? "Saves the task first" : undefined,
  };

  return (
    <EditorPage
      editor={editor}
      problems={problems}
      heading={{
        icon: Workflow,
        hue: "teal",
        title: asText(editor.value.name) || asText(editor.value.id) || "New task",
        detail: id ? `Task · ${id}${mayDefine ? "" : " · read-only"}` : "Not saved yet",
      }}
      tabs={tabs}
      current={current}
      onTab={showTab}
      actions={
        <>
          {mayDefine && <EditorControls editor={editor} />}
          {mayRun && (
            <>
              <Button {...runButton} icon={FlaskConical} onClick={() => start(true)}>
                Dry run
              </Button>
              <Button
                {...runButton}
                icon={Play}
                tone={mustSave ? undefined : "primary"}
                onClick={() => start(false)}
              >
                Run
              </Button>
            </>
          )}
        </>
      }
    >
      <Failure error={check.error} retry={check.refetch} />
      {current === "design" && (
        <ReactFlowProvider>
          <Designer
            isNew={editor.isNew}
            check={check.data}
            samples={samples}
            onSamples={setSamples}
            selected={selected}
            onSelect={setSelected}
            drawer={drawer}
            onDrawer={setDrawer}
            onShowTriggers={() => showTab("triggers")}
          />
        </ReactFlowProvider>
      )}
      {current === "triggers" && <TriggersView saved={editor.base.value} />}
      {current === "history" && <TaskHistory task={id} />}
      {starting && (
        <StartDialog
          task={editor.base.value}
          dryRun={starting.dryRun}
          given={samples}
          problems={problems}
          onClose={stopStarting}
        />
      )}
    </EditorPage>
  );
}
