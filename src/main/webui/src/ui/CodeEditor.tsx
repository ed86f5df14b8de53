import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState } from "@codemirror/state";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap, placeholder as showPlaceholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Mark } from "../definition/yaml";

const FROM_OUTSIDE = Annotation.define<boolean>();

const LOOK = [
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.propertyName, tags.function(tags.variableName)], color: "var(--blue)" },
      { tag: tags.string, color: "var(--good)" },
      { tag: [tags.number, tags.atom], color: "var(--warn)" },
      { tag: [tags.keyword, tags.labelName], color: "var(--violet)" },
      { tag: [tags.comment, tags.punctuation], color: "var(--muted)" },
    ]),
  ),
  EditorView.theme({
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
    ".cm-content": { caretColor: "var(--text)" },
    ".cm-placeholder": { color: "var(--faint)", fontFamily: "var(--sans)" },
    ".cm-gutters": {
      background: "var(--ground)",
      color: "var(--muted)",
      borderColor: "var(--line)",
    },
    ".cm-activeLine": { background: "var(--wash)" },
    ".cm-tooltip": {
      background: "var(--surface)",
      border: "1px solid var(--edge)",
      borderRadius: "6px",
      boxShadow: "var(--shadow)",
      overflow: "hidden",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": {
      background: "var(--accent-soft)",
      color: "var(--text)",
    },
    // The stock marks are images in data: addresses, which the security policy forbids.
    ".cm-lintRange-error": {
      backgroundImage: "none",
      textDecoration: "underline wavy var(--bad)",
      textUnderlineOffset: "3px",
    },
    ".cm-lint-marker-error": {
      content: "normal",
      width: "9px",
      height: "9px",
      margin: "3px auto",
      borderRadius: "50%",
      background: "var(--bad)",
    },
    ".cm-completionDetail": { color: "var(--muted)", fontStyle: "normal" },
  }),
];

interface CodeEditorProps {
  label: string;
  value: string;
  onChange: (text: string) => void;
  /** A new list makes a new editor. */
  extensions: Extension;
  marks: Mark[];
  readOnly: boolean;
  placeholder?: string;
  /** In place of a history of its own. */
  onUndo?: (isRedo: boolean) => void;
}

export function CodeEditor({
  label,
  value,
  onChange,
  extensions,
  marks,
  readOnly,
  placeholder = "",
  onUndo,
}: CodeEditorProps) {
  const host = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [isAhead, setAhead] = useState(false);
  const sharesHistory = !!onUndo;
  const undone = useEffectEvent((isRedo: boolean) => {
    setAhead(false);
    onUndo?.(isRedo);
    return true;
  });
  const changed = useEffectEvent(onChange);
  const firstText = useEffectEvent(() => value);

  useEffect(() => {
    if (!host.current) return;
    // Outside a shadow root CodeMirror needs a style element, which the security policy forbids.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    const made = new EditorView({
      root,
      parent: root,
      doc: firstText(),
      extensions: [
        extensions,
        LOOK,
        sharesHistory
          ? keymap.of([
              { key: "Mod-z", run: () => undone(false), shift: () => undone(true) },
              { key: "Mod-y", run: () => undone(true) },
            ])
          : [history(), keymap.of(historyKeymap)],
        bracketMatching(),
        keymap.of(defaultKeymap.filter(({ key }) => key !== "Escape")),
        showPlaceholder(placeholder),
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(FROM_OUTSIDE))) {
            setAhead(true);
            changed(state.doc.toString());
          }
        }),
      ],
    });
    setView(made);
    return () => made.destroy();
  }, [extensions, label, placeholder, readOnly, sharesHistory]);

  // While someone types, the editor is ahead of its value.
  useEffect(() => {
    const shown = view?.state.doc.toString() ?? value;
    if (isAhead || shown === value) return;
    // From where they differ, so that the cursor goes there.
    let from = 0;
    while (shown[from] === value[from]) from++;
    view?.dispatch({
      changes: { from, to: shown.length, insert: value.slice(from) },
      annotations: FROM_OUTSIDE.of(true),
    });
  }, [view, value, isAhead]);

  useEffect(() => {
    if (!view) return;
    const within = (offset: number) => Math.min(offset, view.state.doc.length);
    view.dispatch(
      setDiagnostics(
        view.state,
        marks.map(({ from, to, message }) => ({
          from: within(from),
          to: within(to),
          message,
          severity: "error",
        })),
      ),
    );
  }, [view, marks]);

  return <div ref={host} className="code" onBlur={() => setAhead(false)} />;
}
