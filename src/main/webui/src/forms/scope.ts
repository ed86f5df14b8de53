import { createContext } from "react";
import type { Field } from "../api/types";
import type { JsonObject } from "../definition/json";

/** What the formulas and field pickers of a form can name. */
export interface Scope {
  fields: Field[];
  parameters: Field[];
  /** The keys that a map may have, where they are not the fields. */
  keys?: Field[];
  /** What the fields of a list take by identifier, and the port that it arrives at. */
  sources?: Field[];
  port?: string;
  /** Changes what uses a field beyond its list, once that has a new name. */
  follow?: (root: JsonObject, old: string, id: string) => JsonObject;
  /** Why that could not be done. */
  clash?: (old: string, id: string) => string | undefined;
}

export const ScopeContext = createContext<Scope>({ fields: [], parameters: [] });
