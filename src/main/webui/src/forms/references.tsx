import { FolderOpen, Plus, X } from "lucide-react";
import { useState } from "react";
import { useObjectsOf, useSummary } from "../api/objects";
import type { Kind } from "../api/types";
import { asText, getAt } from "../definition/json";
import type { Path } from "../definition/json";
import { useDraft } from "../editor/draft";
import { FilePicker } from "../files/FilePicker";
import { KINDS } from "../tree/kinds";
import { Button, IconButton } from "../ui/Button";
import { Select, TextInput } from "./inputs";
import type { ControlProps } from "./Labelled";
import { NewObjectDialog } from "./NewObjectDialog";
import { ObjectPicker } from "./ObjectPicker";

interface ReferenceProps extends ControlProps {
  path: Path;
}

/** A table, dictionary, document or shortcut, chosen in the tree. */
export function ObjectControl({ path, ...control }: ReferenceProps) {
  const { value, readOnly, set } = useDraft();
  const [isPicking, setPicking] = useState(false);
  const id = asText(getAt(value, path));
  const known = useSummary(id);
  return (
    <div className="row">
      <Button
        {...control}
        className="picker"
        icon={known && KINDS[known.kind].icon}
        disabled={readOnly}
        onClick={() => setPicking(true)}
      >
        {id || <span className="muted">Choose in the tree…</span>}
      </Button>
      {id && !readOnly && (
        <IconButton icon={X} label={`Remove ${id}`} onClick={() => set(path, undefined)} />
      )}
      {isPicking && (
        <ObjectPicker
          current={id}
          onChoose={(chosen) => set(path, chosen)}
          onClose={() => setPicking(false)}
        />
      )}
    </div>
  );
}

/** An event, connection, link or task, which can be made on the spot. */
export function KindControl({ path, kind, ...control }: ReferenceProps & { kind: Kind }) {
  const { value, readOnly, set } = useDraft();
  const [isCreating, setCreating] = useState(false);
  const options = useObjectsOf(kind).map(({ id, name }) => ({
    value: id,
    label: name ? `${name} (${id})` : id,
  }));
  return (
    <div className="row">
      <Select
        {...control}
        value={asText(getAt(value, path))}
        none="None"
        options={options}
        disabled={readOnly}
        onChoose={(id) => set(path, id || undefined)}
      />
      {!readOnly && (
        <IconButton icon={Plus} label={`New ${kind}`} onClick={() => setCreating(true)} />
      )}
      {isCreating && (
        <NewObjectDialog
          start={{ kind }}
          onCreated={(id) => set(path, id)}
          onClose={() => setCreating(false)}
        />
      )}
    </div>
  );
}

interface PathInputProps extends ControlProps {
  value: string;
  placeholder?: string;
  disabled?: boolean;
  onText: (path: string) => void;
}

/** A path in the files folder. It can be typed, since it may hold `*` or a parameter. */
export function PathInput({ value, disabled, onText, ...control }: PathInputProps) {
  const [isPicking, setPicking] = useState(false);
  return (
    <div className="row">
      <TextInput {...control} value={value} disabled={disabled} onText={onText} />
      {!disabled && (
        <IconButton icon={FolderOpen} label="Browse files" onClick={() => setPicking(true)} />
      )}
      {isPicking && <FilePicker onChoose={onText} onClose={() => setPicking(false)} />}
    </div>
  );
}
