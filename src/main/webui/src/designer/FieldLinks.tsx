import { ArrowLeft, Trash2, Wand2 } from "lucide-react";
import { useState } from "react";
import { useLayout } from "../api/objects";
import type { Field } from "../api/types";
import { fieldFormula } from "../definition/formulas";
import { identifierProblem, sameId } from "../definition/identifiers";
import { asObject, asText, getAt, own, setAt } from "../definition/json";
import type { Path } from "../definition/json";
import { isConsumer, unitesFields } from "../definition/stepTypes";
import { problemsAt, useDraft } from "../editor/draft";
import { asFields, declaredFields, listing } from "../editor/fields";
import { FormulaInput } from "../forms/FormulaInput";
import { Adder, Select } from "../forms/inputs";
import { ProblemLines } from "../forms/Labelled";
import { inputAt, inputPath, stepAt } from "../graph/ports";
import type { PortAt } from "../graph/ports";
import { Button, IconButton } from "../ui/Button";
import { classes, plural } from "../ui/format";
import { Notice } from "../ui/Notice";
import { arrivingFields, outputFields, useDesign } from "./design";
import { FillButton } from "./FillButton";
import { lookalike, withId } from "./matching";

const BY_FORMULA = "=";

/** An identifier such as FIELD4 says nothing without its header. */
const withHeader = ({ id, name }: Field) => (name && name !== id ? `${id} “${name}”` : id);

interface Targets {
  targets: Field[];
  /** Whether the map may add to them. */
  isOpen: boolean;
  /** Those of a consumer's table, which takes the input's by identifier. */
  stored?: Field[];
}

/** The fields that an input fills. */
function useTargets(at: PortAt, arriving: Field[]): Targets {
  const { value: task } = useDraft();
  const { check } = useDesign();
  const step = stepAt(task, at.step);
  const stored = useLayout(isConsumer(step) ? asText(step.object) : "").data?.fields ?? [];
  const listed = asFields(getAt(task, [...inputPath(task, at), "fields"]));
  const fixed = listed.length > 0 ? listed : stored;
  if (fixed.length > 0) return { targets: fixed, isOpen: false, stored };
  if (!unitesFields(step)) return { targets: arriving, isOpen: true };
  const united =
    step.fields != null
      ? asFields(step.fields)
      : at.port > 0
        ? outputFields(task, check, { step: at.step, port: 0 })
        : [];
  return { targets: united.length > 0 ? united : arriving, isOpen: true };
}

/** Where each field of an input gets its value. */
export function FieldLinks({ at }: { at: PortAt }) {
  const { value: task, problems, readOnly, set, update } = useDraft();
  const arriving = arrivingFields(task, useDesign().check, at);
  const { targets, isOpen, stored = [] } = useTargets(at, arriving);
  const [remark, setRemark] = useState("");
  const path = inputPath(task, at);
  const port = inputAt(task, at)?.name ?? "";
  const map = asObject(getAt(task, [...path, "map"]));
  const listed = declaredFields(getAt(task, [...path, "fields"]));
  const added = Object.keys(map).filter((id) => !withId(targets, id));
  const rows = [...targets, ...added.map((id): Field => ({ id }))].map((field, position) => {
    const key = Object.keys(map).find((id) => sameId(id, field.id)) ?? field.id;
    const hasOwnFormula = listed[position]?.formula != null;
    const formulaPath = hasOwnFormula
      ? [...path, "fields", position, "formula"]
      : [...path, "map", key];
    const isLinked = hasOwnFormula || own(map, key) != null || !!withId(arriving, field.id);
    return { field, formulaPath, isLinked, isAdded: position >= targets.length };
  });

  const unlisted = stored.filter(({ id }) => !withId(targets, id));
  const unstored = stored.length > 0 ? targets.filter(({ id }) => !withId(stored, id)) : [];

  function linkLookalikes() {
    const pairs = rows.flatMap(({ field, formulaPath, isLinked }) => {
      const source = isLinked ? undefined : lookalike(field, arriving);
      return source ? [{ formulaPath, formula: fieldFormula(source.id, port) }] : [];
    });
    update((latest) =>
      pairs.reduce(
        (result, { formulaPath, formula }) => setAt(result, formulaPath, formula),
        latest,
      ),
    );
    setRemark(
      pairs.length > 0
        ? `Linked ${plural(pairs.length, "more field")}.`
        : "No other fields match. Link the rest by hand.",
    );
  }
  function addCalculated(id: string) {
    const refusal = identifierProblem(
      id,
      rows.map(({ field }) => field.id),
    );
    setRemark(refusal ?? "");
    if (!refusal) set([...path, "map", id], "");
  }

  return (
    <div className="field-list">
      <div className="toolbar">
        {!readOnly && (
          <Button
            icon={Wand2}
            title="Links fields whose names differ only in case or punctuation"
            onClick={linkLookalikes}
          >
            Link matching fields
          </Button>
        )}
        <span className="muted" role="status">
          {remark ||
            `${rows.filter((row) => row.isLinked).length} of ${plural(rows.length, "field")} linked`}
        </span>
        <span className="spacer" />
        {isOpen && !readOnly && (
          <Adder
            aria-label="New calculated field"
            prompt="New calculated field, then Enter"
            onAdd={addCalculated}
          />
        )}
      </div>
      {unlisted.length > 0 && (
        <Notice
          tone="warning"
          action={
            !readOnly && (
              <FillButton port={{ kind: "input", at }} end="consumer">
                Add them
              </FillButton>
            )
          }
        >
          This input's list lacks the target's <b>{listing(unlisted)}</b>
          {unstored.length > 0 && (
            <>
              {" "}
              The target has no <b>{listing(unstored)}</b>
            </>
          )}
        </Notice>
      )}
      <div className="field-table">
        <table className="table links" aria-label="Links of fields">
          <thead>
            <tr>
              <th>Field</th>
              <td />
              <th>Takes its value from</th>
              <th className="rest">Formula</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <LinkRow key={row.field.id} {...row} arriving={arriving} port={port} />
            ))}
          </tbody>
        </table>
        {rows.length === 0 && (
          <p className="placeholder">
            No fields are known yet. Link this input, or list its fields under Fields.
          </p>
        )}
      </div>
      <ProblemLines problems={problemsAt(problems, path)} />
    </div>
  );
}

interface LinkRowProps {
  field: Field;
  formulaPath: Path;
  isLinked: boolean;
  isAdded: boolean;
  arriving: Field[];
  port: string;
}

function LinkRow({ field, formulaPath, isLinked, isAdded, arriving, port }: LinkRowProps) {
  const { value: task, problems, readOnly, set } = useDraft();
  // A formula stays one while it is typed, though on the way it may spell a field.
  const [isWriting, setWriting] = useState(false);
  const formula = getAt(task, formulaPath);
  const source = arriving.find(({ id }) => sameId(fieldFormula(id, port), asText(formula)));
  const choice = formula == null ? "" : source && !isWriting ? source.id : BY_FORMULA;
  const namesake = withId(arriving, field.id);
  function choose(chosen: string) {
    setWriting(chosen === BY_FORMULA);
    set(
      formulaPath,
      chosen === BY_FORMULA ? asText(formula) : chosen ? fieldFormula(chosen, port) : undefined,
    );
  }
  return (
    <tr>
      <td>
        <span className={classes("strong", field.required && "required")}>{withHeader(field)}</span>{" "}
        <span className="type">{field.type}</span>
      </td>
      <td>
        <ArrowLeft aria-hidden className={isLinked ? "linked" : "loose"} />
      </td>
      <td>
        <Select
          aria-label={`Source of ${field.id}`}
          className={classes(!isLinked && "muted")}
          value={choice}
          disabled={readOnly}
          none={namesake ? `${withHeader(namesake)} (by identifier)` : "Not linked"}
          options={[
            ...arriving.map((each) => ({ value: each.id, label: withHeader(each) })),
            { value: BY_FORMULA, label: "Formula…" },
          ]}
          onChoose={choose}
        />
      </td>
      <td className="rest">
        <div className="row" onFocus={() => setWriting(choice === BY_FORMULA)}>
          {choice === BY_FORMULA && (
            <FormulaInput label={`Formula of ${field.id}`} path={formulaPath} keepsEmpty />
          )}
          {isAdded && !readOnly && (
            <IconButton
              icon={Trash2}
              label={`Remove ${field.id}`}
              onClick={() => set(formulaPath, undefined)}
            />
          )}
        </div>
        <ProblemLines problems={problemsAt(problems, formulaPath)} />
      </td>
    </tr>
  );
}
