import { useMutation } from "@tanstack/react-query";
import { useCallback, useEffect, useMemo, useReducer, useState } from "react";
import { useMay } from "../api/caller";
import { ApiError, queryClient } from "../api/client";
import { createObject, fetchDefinition, saveObject } from "../api/objects";
import { asText, pathText, sameJson, setAt } from "../definition/json";
import type { Json, JsonObject, Path } from "../definition/json";
import { retyped, sameWork, textOf, withValue } from "../definition/work";
import type { Work } from "../definition/work";
import { toast } from "../ui/Toasts";
import { advance } from "./history";
import { keyOf } from "./kept";
import type { Base, Kept } from "./kept";
import { unsaved } from "./unsaved";

function store({ value, yaml, version }: Base, work: Work) {
  const content = (work.yaml ?? yaml) === undefined ? { json: work.value } : { body: textOf(work) };
  return version
    ? saveObject(asText(value.id), content, version)
    : createObject(asText(work.value.id), content);
}

/** A new object's page is replaced once it is saved, and Undo goes on in the next. */
let justCreated: { key: string; past: Work[] } | undefined;

export type Editor = ReturnType<typeof useEditor>;

/** Edits one definition, with undo. Saving names the version that the edits were made to. */
export function useEditor(loaded: Base, onCreated?: (id: string) => void) {
  const mayDefine = useMay("admin");
  const [kept] = useState(() => (mayDefine ? unsaved.read<Kept>(keyOf(loaded)) : undefined));
  const [base, setBase] = useState(kept && loaded.version ? kept.base : loaded);
  const [history, dispatch] = useReducer(advance, {
    past: justCreated?.key === keyOf(loaded) ? justCreated.past : [],
    present: kept?.work ?? loaded,
    future: [],
  });
  const key = keyOf(base);
  const work = history.present;
  const isDirty = useMemo(() => !sameWork(work, base), [work, base]);

  useEffect(() => {
    if (isDirty) unsaved.keep(key, { base, work } satisfies Kept);
    else if (mayDefine) unsaved.drop(key);
  }, [key, base, work, isDirty, mayDefine]);

  useEffect(() => {
    if (justCreated?.key === keyOf(loaded)) justCreated = undefined;
  }, [loaded]);

  const edit = useCallback(
    (change: (work: Work) => Work, group?: string) => dispatch({ change, group, time: Date.now() }),
    [],
  );
  const update = useCallback(
    (change: (value: JsonObject) => JsonObject, group?: string) =>
      edit((old) => withValue(old, change(old.value)), group),
    [edit],
  );
  const set = useCallback(
    (path: Path, item: Json | undefined) =>
      update(
        (old) => setAt(old, path, item),
        typeof item === "object" ? undefined : pathText(path),
      ),
    [update],
  );

  const saving = useMutation({
    mutationFn: (sent: Work) => store(base, sent),
    onSuccess(saved, sent) {
      const id = asText(saved.value.id);
      // The service's reading of a text is the one that counts.
      const stored = sameJson(saved.value, sent.value) ? sent : withValue(sent, saved.value);
      setBase({ ...stored, version: saved.version });
      edit((present) => (present === sent ? stored : present));
      if (!base.version) {
        justCreated = {
          key: keyOf(saved),
          past: history.past.map((old) => withValue(old, { ...old.value, id })),
        };
      }
      unsaved.drop(key);
      toast(`Saved ${id}.`);
      void queryClient.invalidateQueries({ queryKey: ["objects"] });
    },
  });

  /** Takes what the repository has now. Undo brings the edits back. */
  const reloading = useMutation({
    mutationFn: async () =>
      base.value.id == null ? loaded : fetchDefinition(asText(base.value.id)),
    onSuccess(latest) {
      setBase(latest);
      edit(() => latest);
      saving.reset();
    },
    onError(error) {
      if (!(error instanceof ApiError && error.status === 404))
        return toast(error.message, "error");
      setBase({ ...base, version: undefined });
      saving.reset();
      toast(`${asText(base.value.id)} has been deleted. Saving makes it again.`, "error");
    },
  });

  return {
    value: work.value,
    work,
    base,
    isNew: !base.version,
    isDirty,
    set,
    update,
    retype: (text: string) => edit((old) => retyped(old, text), "yaml"),
    /** Why saving must wait. */
    blocked: work.broken === undefined ? undefined : "The YAML cannot be read. Fix it first.",
    canUndo: history.past.length > 0,
    canRedo: history.future.length > 0,
    undo: () => dispatch("undo"),
    redo: () => dispatch("redo"),
    /** A new object's page is replaced once it is saved, unless `then` has other plans. */
    save: (then = base.version ? undefined : onCreated) =>
      saving.mutate(work, { onSuccess: (saved) => then?.(asText(saved.value.id)) }),
    isSaving: saving.isPending,
    /** Why the present value could not be saved. */
    refusal: saving.variables === work ? saving.error : null,
    dismissRefusal: saving.reset,
    forget: () => unsaved.drop(key),
    reload: () => reloading.mutate(),
  };
}
