import type { Json, JsonObject } from "./json";
import { propertyOf, resolve, stepSchemas } from "./schema";
import type { Schema, StepTraits } from "./schema";

/** What the console knows of a type of step, all of it from `/api/schema`. */
export interface StepType extends StepTraits {
  schema: Schema;
  /** Of one entry of `inputs`, or else of the step, which has the keys of its sole input. */
  inputSchema: Schema;
  /** Of one entry of `outputs`, if it lists them. */
  outputSchema: Schema;
}

/** A draft may have any `type`. This keeps such a step on the canvas, with its links. */
const UNKNOWN: StepType = {
  role: "transformer",
  inputs: "one",
  outputs: ["O1"],
  errorOutputs: true,
  palette: [],
  schema: {},
  inputSchema: {},
  outputSchema: {},
};

/** Keys that are edited on the canvas, or with the step's name and ports. The rest are options. */
export const STRUCTURE_KEYS = [
  "id",
  "type",
  "name",
  "note",
  "position",
  "input",
  "inputs",
  "output",
  "outputs",
  "from",
  "map",
  "fields",
  "checks",
];

// Not a React context: every edit and layout of a task needs these, and they last as long as the page.
let known: ReadonlyMap<Json, StepType> = new Map();

/** Called when the schema arrives, before any page is shown. */
export function learnStepTypes(root: Schema) {
  known = new Map(
    [...stepSchemas(root)].map(([name, schema]) => {
      const traits = schema["x-step"] ?? UNKNOWN;
      const entryOf = (key: string) => resolve(root, propertyOf(root, schema, key).items);
      const inputSchema = traits.inputs === "list" ? entryOf("inputs") : schema;
      return [name, { ...traits, schema, inputSchema, outputSchema: entryOf("outputs") }];
    }),
  );
}

export const stepTypes = () => [...known.values()];
export const stepTypeOf = (step: JsonObject) => known.get(step.type ?? null) ?? UNKNOWN;

const keysOf = (step: JsonObject) => Object.keys(stepTypeOf(step).schema.properties ?? {});

export const takesKey = (step: JsonObject, key: string) => keysOf(step).includes(key);
export const isProvider = (step: JsonObject) => stepTypeOf(step).role === "provider";
export const isConsumer = (step: JsonObject) => stepTypeOf(step).role === "consumer";
export const listsInputs = (step: JsonObject) => stepTypeOf(step).inputs === "list";
export const listsOutputs = (step: JsonObject) => stepTypeOf(step).outputs === "list";

/** A list of inputs that the palette starts empty may grow. One that it starts filled is fixed. */
export const takesMoreInputs = (step: JsonObject) =>
  listsInputs(step) &&
  !stepTypeOf(step).palette.some(({ blank }) => Array.isArray(blank.inputs) && blank.inputs.length);

/** Whether its inputs fill one list of fields, which is its output's. */
export const unitesFields = (step: JsonObject) => listsInputs(step) && takesKey(step, "fields");

/** With no options, a step is there only for its input's field list, which is then its output's too. */
export const onlyShapesFields = (step: JsonObject) =>
  stepTypeOf(step).inputs === "one" &&
  takesKey(step, "output") &&
  keysOf(step).every((key) => key === "errors" || STRUCTURE_KEYS.includes(key));

/** A step with no options that reads an object of the repository. */
export function readerOf(object: string): JsonObject {
  const entry = stepTypes()
    .flatMap(({ role, palette }) => (role === "provider" ? palette : []))
    .find(({ asks }) => asks === "object");
  return { ...entry?.blank, object };
}

/** Whether a provider reads on from where the last run stopped. */
export const keepsPosition = (step: JsonObject) =>
  step.incremental != null || step.newFilesOnly === true;
