import { Ban, CircleCheck, CircleX, Clock, LoaderCircle, TriangleAlert } from "lucide-react";
import type { Status } from "../api/types";
import { capitalised } from "../ui/format";

const LOOKS = {
  queued: [Clock, ""],
  running: [LoaderCircle, "busy"],
  succeeded: [CircleCheck, "good"],
  partial: [TriangleAlert, "warn"],
  failed: [CircleX, "bad"],
  cancelled: [Ban, ""],
} as const;

export const STATUSES = Object.keys(LOOKS);

export function StatusBadge({ status }: { status: Status }) {
  const [Icon, tone] = LOOKS[status];
  return (
    <span className={`badge status ${tone}`}>
      <Icon aria-hidden />
      {capitalised(status)}
    </span>
  );
}
