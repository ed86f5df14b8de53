import { createContext } from "react";
import type { Field } from "../api/types";

/** What the formulas and field pickers of a form can name. */
export interface Scope {
  fields: Field[];
  parameters: Field[];
  /** The keys that a map may have, where they are not the fields. */
  keys?: Field[];
  /** What the fields of a list take by identifier, and the port that it arrives at. */
  sources?: Field[];
  port?: string;
}

export const ScopeContext = createContext<Scope>({ fields: [], parameters: [] });
