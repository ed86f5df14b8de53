import { isAlias, isMap, isNode, isScalar, isSeq, Pair, visit } from "yaml";
import type { Document, Node, YAMLMap, YAMLSeq } from "yaml";
import { asObject, getAt, isObject, own, sameJson } from "./json";
import type { Json, JsonObject } from "./json";

const LONGEST_FLOW = 90;

/** Short collections of plain values go on one line, as the manual writes them. */
export function nodeFor(document: Document, value: Json, mayFlow: boolean): Node {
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

/** For each item of a list, the position that it had before, if it had one. */
function origins(before: Json[], after: Json[]): (number | undefined)[] {
  const unused = new Set(before.keys());
  const found = after.map((): number | undefined => undefined);
  function claim(fits: (old: Json, item: Json, isInPlace: boolean) => boolean) {
    for (const [position, item] of after.entries()) {
      found[position] ??= [...unused].find((old) =>
        fits(before[old] ?? null, item, old === position),
      );
      unused.delete(found[position] ?? -1);
    }
  }
  const idOf = (item: Json) => getAt(item, ["id"]);
  function isRenamed(old: Json, item: Json) {
    const keys = Object.keys(asObject(old)).filter((key) => key !== "id");
    const kept = keys.filter((key) => sameJson(getAt(old, [key]), getAt(item, [key])));
    return 2 * kept.length > keys.length;
  }
  claim((old, item) => idOf(item) != null && idOf(old) === idOf(item));
  claim((old, item) => sameJson(old, item));
  claim(isRenamed);
  claim((_old, _item, isInPlace) => isInPlace && before.length === after.length);
  return found;
}

/** A merge key has a symbol for its value. */
const keyOf = ({ key }: Pair) =>
  isScalar(key) && typeof key.value === "string" ? key.value : undefined;

function inheritComments(heir: Node, { key, value }: Pair) {
  const comments = [
    isNode(key) && key.commentBefore,
    isNode(value) && value.comment,
    heir.commentBefore,
  ];
  heir.commentBefore = comments.filter(Boolean).join("\n") || undefined;
}

/** Brings a document's nodes from one value to another, and leaves their comments on them. */
export class Patcher {
  constructor(
    private readonly document: Document,
    /** Whether aliases and merges give way to what they stand for. */
    private readonly spellsOut: boolean,
  ) {}

  patch(node: unknown, before: Json | undefined, after: Json): Node {
    const mayStay = isScalar(node) || !this.spellsOut;
    if (isNode(node) && mayStay && before !== undefined && sameJson(before, after)) return node;
    if (isMap(node) && isObject(before) && isObject(after))
      return this.patchMap(node, before, after);
    if (isSeq(node) && Array.isArray(before) && Array.isArray(after))
      return this.patchList(node, before, after);
    const fresh = nodeFor(this.document, after, true);
    if (!isScalar(node) && !isAlias(node)) return fresh;
    const { comment, commentBefore, spaceBefore } = node;
    return Object.assign(fresh, { comment, commentBefore, spaceBefore });
  }

  private patchMap(node: YAMLMap, before: JsonObject, after: JsonObject): Node {
    const merges = node.items.filter((pair) => keyOf(pair) === undefined);
    const keepsMerges = merges.length > 0 && !this.spellsOut;
    const pairs = new Map(node.items.map((pair) => [keyOf(pair), pair]));
    const formerKeys = Object.keys(before);
    const items = Object.entries(after).flatMap(([key, item], position) => {
      if (item === undefined) return [];
      // A key that stands where one has gone is that one, renamed.
      const inPlace = formerKeys[position] ?? key;
      const former =
        own(before, key) === undefined && own(after, inPlace) === undefined ? inPlace : key;
      const [pair, old] = [pairs.get(former), own(before, former)];
      if (!pair && keepsMerges && sameJson(own(before, key), item) && key in before) return [];
      return [new Pair(this.patch(pair?.key, former, key), this.patch(pair?.value, old, item))];
    });
    const [first] = items;
    if (!keepsMerges && first) merges.forEach((merge) => inheritComments(first.key, merge));
    const mergesAt = node.items.findIndex((pair) => merges.includes(pair));
    node.items = keepsMerges ? (items as Pair[]).toSpliced(mergesAt, 0, ...merges) : items;
    return node;
  }

  private patchList(node: YAMLSeq, before: Json[], after: Json[]): Node {
    const nodes = node.items;
    node.items = origins(before, after).map((origin = -1, position) =>
      this.patch(nodes[origin], before[origin], after[position] ?? null),
    );
    return node;
  }
}
