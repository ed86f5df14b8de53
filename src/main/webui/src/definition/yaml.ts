import { Document, isMap, isScalar, isSeq, parseDocument, visit } from "yaml";
import type { DocumentOptions, Node, ScalarTag, SchemaOptions } from "yaml";
import { asText, exactNumber, getAt, isNumber, isObject, NUMBER, sameJson } from "./json";
import type { Json, JsonObject, Path } from "./json";

function scalar(
  name: string,
  test: RegExp,
  resolve: (text: string) => Json,
  identify: (value: unknown) => boolean,
): ScalarTag {
  const stringify = ({ value }: { value: unknown }) => asText(value as Json) || "null";
  return { tag: `tag:yaml.org,2002:${name}`, default: true, test, resolve, identify, stringify };
}

/** The service's reading of YAML, so that `no`, `007` and `12:30` stay text here too. */
const DIALECT: DocumentOptions & SchemaOptions = {
  schema: "failsafe",
  merge: true,
  aliasDuplicateObjects: false,
  customTags: [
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
const LONGEST_FLOW = 90;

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
export function writeYaml(value: JsonObject, earlier?: string): string {
  const before = earlier === undefined ? undefined : parseYaml(earlier);
  if (earlier !== undefined && before && "value" in before) {
    if (sameJson(before.value, value)) return earlier;
    const patched = patchedText(earlier, before.value, value);
    if (patched !== undefined) return patched;
  }
  const document = new Document(null, DIALECT);
  document.contents = nodeFor(document, value, false);
  return document.toString(LAYOUT);
}

function patchedText(earlier: string, before: JsonObject, value: JsonObject): string | undefined {
  const document: Document = parseDocument(earlier, DIALECT);
  try {
    document.contents = patch(document, document.contents, before, value);
    const text = document.toString(LAYOUT);
    const reread = parseYaml(text);
    // A change under an anchor would also reach its aliases.
    return "value" in reread && sameContent(reread.value, value) ? text : undefined;
  } catch {
    // An anchor went, and its aliases stayed.
    return undefined;
  }
}

function sameContent(a: Json | undefined, b: Json | undefined): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameContent(item, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return sameJson(a, b);
  return Object.keys({ ...a, ...b }).every((key) => sameContent(getAt(a, [key]), getAt(b, [key])));
}

function patch(document: Document, node: unknown, before: Json | undefined, after: Json): Node {
  if (node && before !== undefined && sameJson(before, after)) return node as Node;
  if (isMap(node) && isObject(before) && isObject(after)) {
    for (const key of Object.keys({ ...before, ...after })) {
      const [old, item] = [getAt(before, [key]), getAt(after, [key])];
      if (item === undefined) node.delete(key);
      else node.set(key, patch(document, node.get(key, true), old, item));
    }
    return node;
  }
  if (isSeq(node) && Array.isArray(before) && Array.isArray(after)) {
    const unused = new Set(before.keys());
    const nodes = node.items;
    node.items = after.map((item, position) => {
      const id = getAt(item, ["id"]);
      const namesake = [...unused].find((old) => id != null && getAt(before[old], ["id"]) === id);
      const source = namesake ?? (before.length === after.length ? position : -1);
      return unused.delete(source)
        ? patch(document, nodes[source], before[source], item)
        : nodeFor(document, item, true);
    });
    return node;
  }
  const fresh = nodeFor(document, after, true);
  return isScalar(node) ? Object.assign(fresh, { comment: node.comment }) : fresh;
}

/** Short collections of plain values go on one line, as the manual writes them. */
function nodeFor(document: Document, value: Json, mayFlow: boolean): Node {
  const root = document.createNode(value, { aliasDuplicateObjects: false });
  visit(root, {
    Collection(_, node) {
      const items = isMap(node) ? node.items.map((pair) => pair.value) : node.items;
      node.flow =
        (mayFlow || node !== root) &&
        items.every(isScalar) &&
        JSON.stringify(node).length <= LONGEST_FLOW;
    },
  });
  return root;
}

/** Marks each path's value, or the first line of the nearest enclosing one that exists. */
export function locate(text: string, problems: { path: Path; message: string }[]): Mark[] {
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
