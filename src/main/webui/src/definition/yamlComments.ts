import { isCollection, isNode, isPair, Lexer, visit } from "yaml";
import type { Document, Node } from "yaml";

/** All of a text's comments, whether or not it can be parsed. */
export const commentsOf = (text: string) =>
  [...new Lexer().lex(text)].filter((token) => token.startsWith("#") && !token.includes("\n"));

/** The lines of comment right above a list's item, and no further in than its dash. */
function commentAbove(lines: string[], line: number): string {
  const depth = (index: number) => lines[index]?.search(/\S/) ?? -1;
  let first = line;
  while (lines[first - 1]?.trimStart().startsWith("#") && depth(first - 1) <= depth(line)) first--;
  return lines
    .slice(first, line)
    .map((text) => text.trimStart().slice(1))
    .join("\n");
}

/** A node, its last child, and so on down. */
function ends(node: unknown): Node[] {
  const last = isCollection(node) ? node.items.at(-1) : undefined;
  return isNode(node) ? [node, ...ends(isPair(last) ? last.value : last)] : [];
}

/**
 * The parser gives the comment above a list's item to the list, if the item is the first, and to the
 * item before, if that ends in a comment too. It would then stay behind, or go with the wrong one.
 */
export function giveItemsTheirComments(document: Document, text: string) {
  const lines = text.split("\n");
  let [offset, line] = [0, 0];
  visit(document, {
    Node(index, item, path) {
      const list = path.at(-1);
      if (typeof index !== "number" || !isCollection(list) || list.flow || !item.range) return;
      // Items are visited in the order of the text.
      for (; offset < item.range[0]; offset++) if (text[offset] === "\n") line++;
      const comment = commentAbove(lines, line);
      const key = index === 0 ? "commentBefore" : "comment";
      const holder = (index === 0 ? [list] : ends(list.items[index - 1])).find((node) =>
        node[key]?.endsWith(comment),
      );
      if (!comment || item.commentBefore || !holder) return;
      const rest = holder[key]?.slice(0, -comment.length) ?? "";
      holder[key] = rest.trimEnd() || undefined;
      Object.assign(item, {
        commentBefore: comment,
        spaceBefore: index > 0 && rest.endsWith("\n\n"),
      });
    },
  });
}
