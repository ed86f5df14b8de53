import type { components } from "./openapi";

// The replies that the console reads. Their shapes are the service's: none is written here.
type Schemas = components["schemas"];

export type Caller = Schemas["CallerView"];
export type Change = Schemas["ChangeEntry"];
export type Check = Schemas["TaskCheck"];
export type Checked = Schemas["Checked"];
export type ConnectionTest = Schemas["ConnectionTest"];
export type ErrorEntry = Schemas["ErrorEntry"];
export type ErrorSummary = Schemas["ErrorSummary"];
export type Health = Schemas["Health"];
export type Layout = Schemas["Layout"];
export type Lineage = Schemas["ObjectLineage"];
export type Listed = Schemas["Listed"];
export type Preview = Schemas["Shown"];
export type Problem = Schemas["ProblemView"];
export type Proposal = Schemas["Proposal"];
export type RaisedEvent = Schemas["RaisedEvent"];
export type Refusal = Schemas["ProblemReply"];
export type Route = Schemas["RouteView"];
export type RowChange = Schemas["Entry"];
export type Run = Schemas["RunView"];
export type Sequel = Schemas["Sequel"];
export type SignInOptions = Schemas["SignIn"];
export type StepWarning = Schemas["StepWarning"];
export type Summary = Schemas["Summary"];
export type Trigger = Schemas["TriggerState"];

export type Counts = Run["links"];
export type Kind = Summary["kind"];
export type Role = Caller["role"];
export type Status = Run["status"];

/** OpenAPI has no generics, so it describes a page for each kind of item. */
export type Page<T> = Omit<Schemas["PageSummary"], "items"> & { items: T[] };

/** A port's field, or one that a draft declares, which may lack keys or misspell its type. */
export type Field = Pick<Schemas["PortField"], "id"> &
  Partial<Omit<Schemas["PortField"], "type">> & { type?: string };
