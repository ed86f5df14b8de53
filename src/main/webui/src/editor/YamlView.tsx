import { yaml } from "@codemirror/lang-yaml";
import { foldGutter } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { EditorView, highlightActiveLine, lineNumbers } from "@codemirror/view";
import { useMemo } from "react";
import { parsePath } from "../definition/json";
import { textOf } from "../definition/work";
import { locate, parseYaml } from "../definition/yaml";
import { CodeEditor } from "../ui/CodeEditor";
import { Notice } from "../ui/Notice";
import { useDraft } from "./draft";
import type { Editor } from "./useEditor";

const EXTENSIONS = [
  yaml(),
  lineNumbers(),
  foldGutter(),
  lintGutter(),
  highlightActiveLine(),
  // Room below the cursor for the notice that typing may bring up.
  EditorView.theme({ ".cm-content": { paddingBottom: "80px" } }),
  EditorView.scrollMargins.of(() => ({ bottom: 80 })),
];

export function YamlView({ editor: { work, retype, undo, redo } }: { editor: Editor }) {
  const { problems, readOnly } = useDraft();
  const text = useMemo(() => textOf(work), [work]);
  const errors = useMemo(() => {
    const read = work.broken === undefined ? undefined : parseYaml(work.broken);
    return read && "errors" in read ? read.errors : undefined;
  }, [work.broken]);
  const marks = useMemo(
    () =>
      errors ??
      locate(
        text,
        problems.map(({ path, message }) => ({
          path: parsePath(path),
          message: path ? `${path}: ${message}` : message,
        })),
      ),
    [errors, text, problems],
  );

  return (
    <div className="yaml-view">
      <CodeEditor
        label="YAML"
        value={text}
        onChange={retype}
        onUndo={(isRedo) => (isRedo ? redo() : undo())}
        extensions={EXTENSIONS}
        marks={marks}
        readOnly={readOnly}
      />
      {marks.length > 0 && (
        <Notice tone="error">
          {marks.slice(0, errors ? 1 : undefined).map(({ from, to, message }, index) => (
            <p key={index}>
              {to > 0 && <b>Line {text.slice(0, from).split("\n").length}. </b>}
              {message}
            </p>
          ))}
        </Notice>
      )}
    </div>
  );
}
