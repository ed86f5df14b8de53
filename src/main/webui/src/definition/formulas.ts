import { sameId } from "./identifiers";

export const KEYWORDS = ["AND", "OR", "NOT", "DIV", "MOD", "True", "False", "Null"];

const isKeyword = (id: string) => KEYWORDS.some((keyword) => sameId(keyword, id));

/** A field that is called like a keyword needs its port in front. */
export const fieldFormula = (id: string, port: string) => (isKeyword(id) ? `${port}.${id}` : id);

/** Follows a port's new name in `I1.qty`, and leaves quoted text alone. */
export function withPortRenamed(formula: string, from: string, to: string): string {
  return formula.replace(
    /"[^"]*"|'[^']*'|(?<![\w$.])(\w+)(?=\.[A-Za-z])/g,
    (whole, port?: string) => (port && sameId(port, from) ? to : whole),
  );
}

/** Follows a field's new name. With its port in front, as `I1.qty`, it may be another field. */
export function withFieldFollowed(
  formula: string,
  from: string,
  to: string,
  alsoWithPort: boolean,
) {
  return formula.replace(
    /"[^"]*"|'[^']*'|(?<![\w$.])(\w+\.)?([A-Za-z]\w*)(?![\w.]|\s*[([])/g,
    (whole, port: string = "", name?: string) =>
      name && sameId(name, from) && (port ? alsoWithPort : !isKeyword(name)) ? port + to : whole,
  );
}
