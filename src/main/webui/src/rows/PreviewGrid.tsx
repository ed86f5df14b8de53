import { useMemo } from "react";
import type { Preview } from "../api/types";
import { fieldColumns } from "../ui/columns";
import { DataGrid } from "../ui/DataGrid";
import { plural } from "../ui/format";

const PREVIEWED = 100;

export function PreviewGrid({ preview: { items, fields, errors } }: { preview: Preview }) {
  const records =
    items.length < PREVIEWED ? plural(items.length, "record") : `The first ${PREVIEWED} records`;
  const columns = useMemo(() => fieldColumns(fields, items), [fields, items]);
  return (
    <>
      <DataGrid label="Preview" rows={items} columns={columns} />
      <div className="grid-foot">
        {errors.length === 0 ? (
          records
        ) : (
          <details>
            <summary>
              {records}, and <span className="problem">{plural(errors.length, "bad one")}</span>
            </summary>
            {errors.map(({ source, row, field, message }, index) => (
              <p key={index}>
                <b>
                  {source}, row {row}
                  {field && `, ${field}`}:
                </b>{" "}
                {message}
              </p>
            ))}
          </details>
        )}
      </div>
    </>
  );
}
