import { Rows3 } from "lucide-react";
import type { Layout } from "../api/types";
import type { JsonObject } from "../definition/json";
import { Empty } from "../ui/Notice";

export interface RowsProps {
  id: string;
  layout: Layout;
  asOf: string | undefined;
  /** The rows are read again when this changes. */
  edition: number;
  onChanged: () => void;
  onSelect: (row: JsonObject) => void;
}

export function NoRows({ asOf }: { asOf: string | undefined }) {
  return (
    <Empty icon={Rows3} title={asOf ? `Nothing is valid on ${asOf}` : "No rows yet"}>
      <p>{asOf ? "Try another date." : "Rows arrive when a task loads them."}</p>
    </Empty>
  );
}
