import { Copy, Download, Ellipsis, RotateCcw, Trash2 } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { useMay } from "../api/caller";
import { asText } from "../definition/json";
import { withValue } from "../definition/work";
import { Confirm } from "../ui/Dialog";
import { MenuButton } from "../ui/Menu";
import { DeleteDialog } from "./DeleteDialog";
import { exportYaml } from "./EditorControls";
import { keepCopy, keptDefinitions } from "./kept";
import type { Editor } from "./useEditor";

export function ObjectMenu({ editor }: { editor: Editor }) {
  const [, navigate] = useLocation();
  const [isConfirming, setConfirming] = useState(false);
  const saved = editor.base.value;
  const [isReplacing, setReplacing] = useState(false);
  const [id, kind] = [asText(saved.id), asText(saved.kind)];
  function duplicate() {
    keepCopy(withValue(editor.work, { ...editor.value, id: `${id.slice(0, 55)}_copy` }));
    navigate(`/new/${kind}`);
  }
  const hasDraft = () =>
    keptDefinitions().some(({ base }) => base.value.id == null && base.value.kind === kind);
  const adminItems = [
    {
      label: "Duplicate",
      icon: Copy,
      disabled: editor.isNew,
      run: () => (hasDraft() ? setReplacing(true) : duplicate()),
    },
    { label: "Discard changes", icon: RotateCcw, disabled: !editor.isDirty, run: editor.reload },
    { label: "Delete", icon: Trash2, disabled: editor.isNew, run: () => setConfirming(true) },
  ];
  return (
    <>
      <MenuButton
        tone="quiet"
        className="square"
        icon={Ellipsis}
        aria-label="More"
        items={[
          { label: "Download as YAML", icon: Download, run: () => exportYaml(editor) },
          ...(useMay("admin") ? adminItems : []),
        ]}
      />
      {isReplacing && (
        <Confirm
          title={`Discard the new ${kind}?`}
          action="Discard and duplicate"
          mutation={{ mutate: duplicate }}
          onClose={() => setReplacing(false)}
        >
          You have begun a new {kind} and not saved it. The copy would take its place.
        </Confirm>
      )}
      {isConfirming && <DeleteDialog editor={editor} onClose={() => setConfirming(false)} />}
    </>
  );
}
