import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { Completion, CompletionContext } from "@codemirror/autocomplete";
import { StreamLanguage, syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { KEYWORDS } from "../definition/formulas";
import type { Scope } from "./scope";

const KEYWORD = new RegExp(`^(${KEYWORDS.join("|")})\\b`, "i");

const language = StreamLanguage.define({
  token(stream) {
    if (stream.match(/^("[^"]*"?|'[^']*'?)/)) return "string";
    if (stream.match(/^\d+(\.\d+)?/)) return "number";
    if (stream.match(/^\$\w*/)) return "labelName";
    if (stream.match(KEYWORD)) return "keyword";
    if (stream.match(/^\w+(?=\s*[([])/)) return "variableName.function";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
});

function offers({ fields, parameters }: Scope, functions: string[]): Completion[] {
  return [
    ...fields.map(({ id, type }) => ({ label: id, detail: type ?? "field", boost: 2 })),
    ...parameters.map(({ id }) => ({ label: `$${id}`, detail: "parameter", boost: 1 })),
    ...functions.map((label) => snippetCompletion(`${label}(#{})`, { label, detail: "function" })),
    { label: "INCREMENT", apply: "INCREMENT[1, 1]", detail: "counter" },
    ...KEYWORDS.map((label) => ({ label, boost: -1 })),
  ];
}

/** The scope is asked for at each completion, since fields come and go while the editor lives. */
export function formulaLanguage(scope: () => Scope, functions: string[]): Extension {
  function complete(context: CompletionContext) {
    const word = context.matchBefore(/[$A-Za-z]\w*/);
    const isInText = syntaxTree(context.state).resolveInner(context.pos, -1).name === "string";
    if (isInText || (!word && !context.explicit)) return null;
    return {
      from: word?.from ?? context.pos,
      options: offers(scope(), functions),
      validFor: /^\$?\w*$/,
    };
  }
  return [
    language,
    closeBrackets(),
    autocompletion({ override: [complete], icons: false, interactionDelay: 0 }),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      // A formula is one line, unless Shift+Enter breaks it.
      { key: "Enter", run: () => true },
    ]),
    EditorView.lineWrapping,
  ];
}
