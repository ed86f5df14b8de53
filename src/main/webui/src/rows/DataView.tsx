import { useLayout } from "../api/objects";
import { Loaded } from "../ui/Notice";
import { DocumentView } from "./DocumentView";
import { RowsView } from "./RowsView";

/** What an object holds, wherever a shortcut or connection leads. */
export function DataView({ id }: { id: string }) {
  return (
    <Loaded query={useLayout(id)}>
      {(layout) =>
        layout.kind === "document" ? (
          <DocumentView id={id} fileName={layout.fileName ?? id} />
        ) : (
          <RowsView id={id} layout={layout} />
        )
      }
    </Loaded>
  );
}
