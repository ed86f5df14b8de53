import { useMutation } from "@tanstack/react-query";
import { useCallback, useEffect, useReducer, useState } from "react";
import { ApiError, queryClient } from "../api/client";
import { createObject, fetchDefinition, saveObject } from "../api/objects";
import type { Saved } from "../api/objects";
import { toast } from "../ui/Toasts";
import { advance } from "./history";
import { identifierProblem } from "./identifiers";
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

function store(base: Base, value: JsonObject): Promise<Saved> {
  if (base.version) return saveObject(asText(base.value.id), value, base.version);
  const message = identifierProblem(asText(value.id), []);
  if (message) throw new ApiError(400, "INVALID_DEFINITION", "Give it an identifier.", [{ path: "id", message }]);
  return createObject(value);
}

export type Editor = ReturnType<typeof useEditor>;

/** Edits one definition, with undo. Saving names the version that the edits were made to. */
export function useEditor(loaded: Base, onCreated?: (id: string) => void) {
  const key = keyOf(loaded);
  const [kept] = useState(() => unsaved.read<Kept>(key));
  const [base, setBase] = useState(kept?.base ?? loaded);
  const [history, dispatch] = useReducer(advance, { past: [], present: kept?.value ?? loaded.value, future: [] });
  const value = history.present;
  const isDirty = !sameJson(value, base.value);

  useEffect(() => {
    if (isDirty) unsaved.keep(key, { base, value } satisfies Kept);
    else unsaved.drop(key);
  }, [key, base, value, isDirty]);

  const update = useCallback(
    (change: (value: JsonObject) => JsonObject, group?: string) => dispatch({ change, group, time: Date.now() }),
    [],
  );
  const set = useCallback(
    (path: Path, item: Json | undefined) =>
      update((old) => setAt(old, path, item), typeof item === "object" ? undefined : pathText(path)),
    [update],
  );

  const saving = useMutation({
    mutationFn: async (sent: JsonObject) => store(base, sent),
    onSuccess(saved, sent) {
      const id = asText(saved.value.id);
      setBase({ value: sent, version: saved.version });
      unsaved.drop(key);
      toast(`Saved ${id}.`);
      void queryClient.invalidateQueries({ queryKey: ["objects"] });
      if (!base.version) onCreated?.(id);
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
    save: (then?: (id: string) => void) =>
      saving.mutate(value, { onSuccess: (saved) => then?.(asText(saved.value.id)) }),
    isSaving: saving.isPending,
    /** Why the present value could not be saved. */
    refusal: saving.variables === value ? saving.error : null,
    dismissRefusal: saving.reset,
    reload: () => reloading.mutate(),
  };
}
