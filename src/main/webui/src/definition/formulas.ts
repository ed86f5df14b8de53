import { sameId } from "./identifiers";

export const KEYWORDS = ["AND", "OR", "NOT", "DIV", "MOD", "True", "False", "Null"];

/** A field that is called like a keyword needs its port in front. */
export const fieldFormula = (id: string, port: string) =>
  KEYWORDS.some((keyword) => sameId(keyword, id)) ? `${port}.${id}` : id;

/** Follows a port's new name in `I1.qty`, and leaves quoted text alone. */
export function withPortRenamed(formula: string, from: string, to: string): string {
  return formula.replace(
    /"[^"]*"|'[^']*'|(?<![\w$.])(\w+)(?=\.[A-Za-z])/g,
    (whole, port?: string) => (port && sameId(port, from) ? to : whole),
  );
}
