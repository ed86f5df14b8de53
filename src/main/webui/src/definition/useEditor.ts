import { useMutation } from "@tanstack/react-query";
import { useCallback, useEffect, useReducer, useState } from "react";
import { queryClient } from "../api/client";
import { createObject, fetchDefinition, saveObject } from "../api/objects";
import { useMay } from "../shell/caller";
import { toast } from "../ui/Toasts";
import { advance } from "./history";
import { asText, pathText, sameJson, setAt } from "./json";
import type { Json, JsonObject, Path } from "./json";
import { unsaved } from "./unsaved";

/** A definition as the repository has it. A new one has no version. */
export interface Base {
  value: JsonObject;
  version?: string;
}

interface Kept {
  base: Base;
  value: JsonObject;
}

const keyOf = ({ value, version }: Base) =>
  version ? `object.${asText(value.id).toLowerCase()}` : `new.${asText(value.kind)}`;

/** Makes this the definition that the next new object of its kind starts from. */
export function keepCopy(value: JsonObject) {
  const base = { value: { kind: value.kind } };
  unsaved.keep(keyOf(base), { base, value } satisfies Kept);
}

export type Editor = ReturnType<typeof useEditor>;

/** Edits one definition, with undo. Saving names the version that the edits were made to. */
export function useEditor(loaded: Base, onCreated?: (id: string) => void) {
  const mayDefine = useMay("admin");
  const [kept] = useState(() => (mayDefine ? unsaved.read<Kept>(keyOf(loaded)) : undefined));
  const [base, setBase] = useState(kept?.base ?? loaded);
  const [history, dispatch] = useReducer(advance, {
    past: [],
    present: kept?.value ?? loaded.value,
    future: [],
  });
  const key = keyOf(base);
  const value = history.present;
  const isDirty = !sameJson(value, base.value);

  useEffect(() => {
    if (isDirty) unsaved.keep(key, { base, value } satisfies Kept);
    else if (mayDefine) unsaved.drop(key);
  }, [key, base, value, isDirty, mayDefine]);

  const update = useCallback(
    (change: (value: JsonObject) => JsonObject, group?: string) =>
      dispatch({ change, group, time: Date.now() }),
    [],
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
    mutationFn: (sent: JsonObject) =>
      base.version ? saveObject(asText(base.value.id), sent, base.version) : createObject(sent),
    onSuccess(saved, sent) {
      const id = asText(saved.value.id);
      setBase({ value: sent, version: saved.version });
      unsaved.drop(key);
      toast(`Saved ${id}.`);
      void queryClient.invalidateQueries({ queryKey: ["objects"] });
    },
  });

  /** Takes what the repository has now. Undo brings the edits back. */
  const reloading = useMutation({
    mutationFn: async () => (base.version ? fetchDefinition(asText(base.value.id)) : loaded),
    onSuccess(latest) {
      setBase(latest);
      update(() => latest.value);
      saving.reset();
    },
    onError: (error) => toast(error.message, "error"),
  });

  return {
    value,
    base,
    isNew: !base.version,
    isDirty,
    set,
    update,
    canUndo: history.past.length > 0,
    canRedo: history.future.length > 0,
    undo: () => dispatch("undo"),
    redo: () => dispatch("redo"),
    /** A new object's page is replaced once it is saved, unless `then` has other plans. */
    save: (then = base.version ? undefined : onCreated) =>
      saving.mutate(value, { onSuccess: (saved) => then?.(asText(saved.value.id)) }),
    isSaving: saving.isPending,
    /** Why the present value could not be saved. */
    refusal: saving.variables === value ? saving.error : null,
    dismissRefusal: saving.reset,
    forget: () => unsaved.drop(key),
    reload: () => reloading.mutate(),
  };
}
