import { sql } from "@codemirror/lang-sql";
import { EditorView } from "@codemirror/view";
import { asText, getAt } from "../definition/json";
import type { Path } from "../definition/json";
import { useDraft } from "../editor/draft";
import { CodeEditor } from "../ui/CodeEditor";

const EXTENSIONS = [
  sql(),
  EditorView.lineWrapping,
  EditorView.theme({ ".cm-content": { minHeight: "110px" } }),
];
const NO_MARKS: never[] = [];

export function SqlInput({ label, path }: { label: string; path: Path }) {
  const { value, readOnly, set } = useDraft();
  const statements = [getAt(value, path)].flat();
  return (
    <div className="formula">
      <CodeEditor
        label={label}
        value={statements.map(asText).join(";\n")}
        onChange={(text) => set(path, text || undefined)}
        extensions={EXTENSIONS}
        marks={NO_MARKS}
        readOnly={readOnly}
      />
    </div>
  );
}
