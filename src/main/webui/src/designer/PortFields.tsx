import { use, useState } from "react";
import type { Field } from "../api/types";
import { sameId } from "../definition/identifiers";
import { asObject, asText, getAt } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { isConsumer, isProvider } from "../definition/stepTypes";
import { useDraft } from "../editor/draft";
import { declaredFields, listing, takes, typeOf } from "../editor/fields";
import { FieldList } from "../forms/FieldList";
import { DerivedFields } from "../forms/FieldTable";
import { ScopeContext } from "../forms/scope";
import { stepAt } from "../graph/ports";
import { Failure } from "../ui/Notice";
import { useDesign } from "./design";
import { FillButton } from "./FillButton";
import { fieldsPath } from "./filling";
import type { Port } from "./filling";
import { clashAfter, withFollowersRenamed } from "./following";

/** A port's field list. `actual` are the fields that it has now, listed or not. */
export function PortFields({ port, actual }: { port: Port; actual: Field[] }) {
  const { value: task } = useDraft();
  const scope = use(ScopeContext);
  const { sources = [] } = scope;
  const { check } = useDesign();
  const [failure, setFailure] = useState<Error | null>(null);
  const step = stepAt(task, port.at.step);
  const path = fieldsPath(task, port);
  if (!path) {
    return (
      <>
        <p className="hint">
          {isConsumer(step)
            ? "A consumer's output has the fields of its input"
            : "These fields follow from the step's input"}
          , so they are read-only.
        </p>
        <DerivedFields label="Fields" fields={actual}>
          They will be known once the step is linked.
        </DerivedFields>
      </>
    );
  }
  const listed = declaredFields(getAt(task, path));
  const mapped = Object.values(asObject(getAt(task, [...path.slice(0, -1), "map"])));
  const leftOut = sources.filter(
    ({ id, name }, position) =>
      !takes(listed, id, name) &&
      !mapped.some((formula) => sameId(asText(formula), id)) &&
      !listed.some(({ column }) => column === position + 1),
  );
  const becomesText = sources.some(
    ({ id, type, readAs }) =>
      !type &&
      readAs?.type !== "string" &&
      takes(
        listed.filter((field) => typeOf(field) === "string"),
        id,
      ),
  );
  const follow = (root: JsonObject, old: string, id: string) =>
    withFollowersRenamed(root, port.at.step, { old, id, check });
  const clash = (old: string, id: string) => clashAfter(task, port.at.step, { old, id, check });
  return (
    <ScopeContext value={{ ...scope, follow, clash }}>
      {" "}
      <Failure error={failure} />
      <FieldList
        label="Fields"
        path={path}
        hasColumns={isProvider(step)}
        whenEmpty={
          actual.length > 0 ? (
            <>
              With no list, the fields are <b>{listing(actual)}</b>
              <br />
            </>
          ) : (
            "With no list, the fields follow from what is linked."
          )
        }
        tools={(["provider", "consumer"] as const).map((end) => (
          <FillButton
            key={end}
            port={port}
            end={end}
            onFilled={() => setFailure(null)}
            onFailure={setFailure}
          />
        ))}
      />
      {listed.length > 0 && leftOut.length > 0 && (
        <p className="hint">
          The list leaves out <b>{listing(leftOut)}</b> Fill from Provider adds what is missing.
        </p>
      )}
      {becomesText && (
        <p className="hint">
          A string stays text. Give numbers and dates their type here, so that they are read by the
          file's own decimal mark and date format.{" "}
        </p>
      )}{" "}
    </ScopeContext>
  );
}
