import { Document, parseDocument } from "yaml";
import type { DocumentOptions, Node, ScalarTag, SchemaOptions } from "yaml";
import { stringifyString } from "yaml/util";
import { asText, exactNumber, isNumber, isObject, NUMBER, sameContent, sameJson } from "./json";
import type { Json, JsonObject, Path } from "./json";
import { commentsOf, giveItemsTheirComments } from "./yamlComments";
import { nodeFor, Patcher } from "./yamlPatch";

function scalar(
  name: string,
  test: RegExp,
  resolve: (text: string) => Json,
  identify: (value: unknown) => boolean,
): ScalarTag {
  const stringify = ({ value }: { value: unknown }) => asText(value as Json) || "null";
  return { tag: `tag:yaml.org,2002:${name}`, default: true, test, resolve, identify, stringify };
}

/** The service's parser refuses these, or takes them for line breaks, unless they are escaped. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** It reads YAML 1.1, where these need quotes within brackets. */
const UNFIT_FOR_FLOW = /^:|[?\n]/;
/** The library here loses such spaces, when it writes several lines. */
const SPACE_AT_LINE_EDGE = /[ \t]\n|\n[ \t]|^[ \t].*\n/s;

const TEXT: ScalarTag = {
  tag: "tag:yaml.org,2002:str",
  default: true,
  resolve: (text) => text,
  identify: (value) => typeof value === "string",
  stringify(item, context, onComment, onChompKeep) {
    const text = String(item.value);
    const quoted = JSON.stringify(text);
    const escaped = quoted.replace(
      UNPRINTABLE,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    const needsQuotes =
      escaped !== quoted ||
      (item.source !== text &&
        (SPACE_AT_LINE_EDGE.test(text) || (context.inFlow && UNFIT_FOR_FLOW.test(text))));
    return needsQuotes
      ? escaped
      : stringifyString(item, { ...context, actualString: true }, onComment, onChompKeep);
  },
};

/** The service's reading of YAML, so that `no`, `007` and `12:30` stay text here too. */
const DIALECT: DocumentOptions & SchemaOptions = {
  schema: "failsafe",
  merge: true,
  aliasDuplicateObjects: false,
  customTags: (stock) => [
    ...stock.filter((tag) => typeof tag === "string" || tag.tag !== TEXT.tag),
    TEXT,
    scalar(
      "null",
      /^(~|null|)$/,
      () => null,
      (value) => value === null,
    ),
    scalar(
      "bool",
      /^([Tt]rue|[Ff]alse)$/,
      (text) => /^t/i.test(text),
      (value) => typeof value === "boolean",
    ),
    scalar("float", NUMBER, exactNumber, isNumber),
  ],
} as DocumentOptions & SchemaOptions;
const LAYOUT = { lineWidth: 0, flowCollectionPadding: false };

export interface Mark {
  from: number;
  to: number;
  message: string;
}

export function parseYaml(text: string): { value: JsonObject } | { errors: Mark[] } {
  const document = parseDocument(text, { ...DIALECT, prettyErrors: false });
  if (document.errors.length > 0) {
    return {
      errors: document.errors.map(({ pos: [from, to], message }) => ({ from, to, message })),
    };
  }
  try {
    const value: unknown = document.toJS({ maxAliasCount: 1000 });
    // An alias inside its own anchor makes a loop, and this throws on it.
    JSON.stringify(value);
    if (isObject(value)) return { value };
    return { errors: [{ from: 0, to: text.length, message: "Expected keys with values." }] };
  } catch {
    const message = "An alias has no anchor, refers to itself, or is used too often.";
    return { errors: [{ from: 0, to: 0, message }] };
  }
}

/** Keeps the comments and layout of an earlier text wherever the value has not changed. */
export function writeYaml(value: JsonObject, earlier = ""): string {
  const before = parseYaml(earlier);
  if ("value" in before) {
    if (sameJson(before.value, value)) return earlier;
    // A change under an anchor would also reach its aliases, which must then be spelled out.
    for (const spellsOut of [false, true]) {
      const document: Document = parseDocument(earlier, DIALECT);
      giveItemsTheirComments(document, earlier);
      document.contents = new Patcher(document, spellsOut).patch(
        document.contents,
        before.value,
        value,
      );
      const text = document.toString({ ...LAYOUT, verifyAliasOrder: false });
      const reread = parseYaml(text);
      if ("value" in reread && sameContent(reread.value, value)) return text;
    }
  }
  const document = new Document(null, DIALECT);
  document.contents = nodeFor(document, value, false);
  // The service reads some layouts that the library here does not.
  return [...commentsOf(earlier), document.toString(LAYOUT)].join("\n");
}

/** Marks each path's value, or the first line of the nearest enclosing one that exists. */
export function locate(text: string, problems: { path: Path; message: string }[]): Mark[] {
  if (problems.length === 0) return [];
  const document = parseDocument(text, DIALECT);
  return problems.map(({ path, message }) => {
    for (let depth = path.length; depth > 0; depth--) {
      const range = (document.getIn(path.slice(0, depth), true) as Node | undefined)?.range;
      if (range) {
        const lineEnd = text.indexOf("\n", range[0]);
        return {
          from: range[0],
          to: Math.min(range[1], lineEnd < 0 ? Infinity : lineEnd),
          message,
        };
      }
    }
    return { from: 0, to: 0, message };
  });
}
