import { useState } from "react";
import { asText } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import type { Edit, Edits } from "./edits";

const VERBS = { insert: "Add", update: "Change", delete: "Delete" };

const listed = (values: JsonObject) =>
  Object.entries(values)
    .map(([field, value]) => `${field} = ${value == null ? "null" : asText(value)}`)
    .join(", ");

const describe = ({ change, identity, values }: Edit) =>
  `${VERBS[change]} ${listed(identity)}${change === "update" ? `: ${listed(values)}` : ""}`;

/** The grid cannot show an edit whose row is filtered out, or gone. */
export function ReviewButton({ edits }: { edits: Edits }) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button tone="quiet" onClick={() => setOpen(true)}>
        Review
      </Button>
      {isOpen && (
        <Dialog
          title="Unsaved edits"
          size="medium"
          onClose={close}
          actions={<Button onClick={close}>Close</Button>}
        >
          <ul className="edit-list">
            {edits.all.map((edit) => (
              <li key={describe(edit)}>
                <span>{describe(edit)}</span>
                <Button aria-label={`Drop: ${describe(edit)}`} onClick={() => edits.drop(edit)}>
                  Drop
                </Button>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}
