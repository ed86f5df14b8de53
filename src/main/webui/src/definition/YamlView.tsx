import { yaml } from "@codemirror/lang-yaml";
import { foldGutter } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { EditorView, highlightActiveLine, lineNumbers } from "@codemirror/view";
import { useMemo, useState } from "react";
import { CodeEditor } from "../ui/CodeEditor";
import { Notice } from "../ui/Notice";
import { useDraft } from "./draft";
import { parsePath, sameJson } from "./json";
import type { JsonObject } from "./json";
import { locate, parseYaml, writeYaml } from "./yaml";
import type { Mark } from "./yaml";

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

interface Typed {
  text: string;
  /** The latest text that could be read, whose comments are kept. */
  sound?: string;
  /** Set while the text cannot be read: its faults, and the value that it was typed over. */
  broken?: { errors: Mark[]; over: JsonObject };
}

export type YamlText = ReturnType<typeof useYamlText>;

/** Lives above the view, so that what was typed outlasts a change of tab. */
export function useYamlText(value: JsonObject) {
  const [typed, setTyped] = useState<Typed>();
  const errors = typed?.broken?.over === value ? typed.broken.errors : undefined;
  return { typed, setTyped, errors, blocked: errors && "The YAML cannot be read. Mend it first." };
}

export function YamlView({ yamlText: { typed, setTyped, errors } }: { yamlText: YamlText }) {
  const { value, problems, readOnly, update } = useDraft();
  const text = useMemo(
    () => (errors && typed ? typed.text : writeYaml(value, typed?.sound)),
    [errors, typed, value],
  );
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

  function change(edited: string) {
    const read = parseYaml(edited);
    if ("errors" in read) {
      setTyped({
        text: edited,
        sound: errors ? typed?.sound : text,
        broken: { errors: read.errors, over: value },
      });
    } else {
      setTyped({ text: edited, sound: edited });
      update((old) => (sameJson(old, read.value) ? old : read.value), "yaml");
    }
  }

  return (
    <div className="yaml-view">
      <CodeEditor
        label="YAML"
        value={text}
        onChange={change}
        extensions={EXTENSIONS}
        marks={marks}
        readOnly={readOnly}
      />
      {marks.length > 0 ? (
        <Notice tone="error">
          {marks.slice(0, errors ? 1 : undefined).map(({ from, to, message }, index) => (
            <p key={index}>
              {to > 0 && <b>Line {text.slice(0, from).split("\n").length}. </b>}
              {message}
            </p>
          ))}
        </Notice>
      ) : (
        /(^|\s)#/.test(text) && (
          <Notice tone="info">
            The repository keeps no comments. Put what should last into a note.
          </Notice>
        )
      )}
    </div>
  );
}
