export const IDENTIFIER_RULE = "Use up to 60 Latin letters, digits and _, starting with a letter.";

export const sameId = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/** Why a name cannot be used beside those that are taken, if it cannot. */
export function identifierProblem(id: string, taken: string[], isPort = false): string | undefined {
  if (!(isPort ? /^\w{1,60}$/ : /^[A-Za-z]\w{0,59}$/).test(id)) {
    return isPort ? "Use up to 60 Latin letters, digits and _." : IDENTIFIER_RULE;
  }
  return taken.some((other) => sameId(other, id)) ? `${id} is taken.` : undefined;
}

export function freeId(stem: string, taken: string[], from = 1): string {
  const folded = new Set(taken.map((id) => id.toLowerCase()));
  let number = from;
  while (folded.has(`${stem}${number}`.toLowerCase())) number++;
  return `${stem}${number}`;
}
