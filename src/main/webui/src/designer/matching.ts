import type { Field } from "../api/types";
import { sameId } from "../definition/identifiers";

const spellings = (field: Field) =>
  [field.id, field.name ?? ""]
    .map((text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""))
    .filter(Boolean);

export const withId = (fields: Field[], id: string) => fields.find((field) => sameId(field.id, id));

/** The one arriving field whose identifier or name is this field's, but for case and punctuation. */
export function lookalike(field: Field, arriving: Field[]): Field | undefined {
  const own = spellings(field);
  const found = arriving.filter((other) =>
    spellings(other).some((spelling) => own.includes(spelling)),
  );
  return found.length === 1 ? found[0] : undefined;
}
