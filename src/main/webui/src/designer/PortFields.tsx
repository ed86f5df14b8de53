import { useState } from "react";
import type { Field } from "../api/types";
import { useDraft } from "../definition/draft";
import { FieldList } from "../forms/FieldList";
import { DerivedFields } from "../forms/FieldTable";
import { Failure } from "../ui/Notice";
import { FillButton } from "./FillButton";
import { fieldsPath } from "./filling";
import type { Port } from "./filling";
import { isConsumer, isProvider, stepAt } from "./ports";

const SHOWN_IDS = 12;

/** A port's field list. `actual` are the fields that it has now, listed or not. */
export function PortFields({ port, actual }: { port: Port; actual: Field[] }) {
  const { value: task } = useDraft();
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
  const ids =
    actual
      .slice(0, SHOWN_IDS)
      .map(({ id }) => id)
      .join(", ") + (actual.length > SHOWN_IDS ? "…" : ".");
  return (
    <>
      <Failure error={failure} />
      <FieldList
        label="Fields"
        path={path}
        hasColumns={isProvider(step)}
        whenEmpty={
          actual.length > 0 ? (
            <>
              With no list, the fields are <b>{ids}</b>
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
    </>
  );
}
