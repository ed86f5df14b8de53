import { useQueries } from "@tanstack/react-query";
import { askAll } from "../api/lists";
import type { ErrorEntry } from "../api/types";
import { Button } from "../ui/Button";
import { plural } from "../ui/format";
import { lineAsRead, textAsRead } from "./corrections";
import type { Corrections } from "./corrections";

const MOST_OFFERS = 3;
/** Of a text that goes into an address. */
const MOST_SOUGHT = 100;

interface ErrorDetailProps {
  /** The route of the run's errors. */
  path: string;
  entry: ErrorEntry;
  corrections: Corrections;
  canCorrect: boolean;
}

/** The whole message, and the offer to make each correction wherever the same mistake is. */
export function ErrorDetail({ path, entry, corrections, canCorrect }: ErrorDetailProps) {
  const fields = Object.keys(entry.record)
    .filter((field) => corrections.textOf(entry, field) !== undefined)
    .slice(0, MOST_OFFERS);
  const candidates = useQueries({
    queries: fields.map((field) => {
      const query = {
        source: entry.source,
        code: entry.code,
        field: entry.field ?? undefined,
        search: textAsRead(entry, field).slice(0, MOST_SOUGHT) || undefined,
      };
      return {
        queryKey: ["alike", path, query],
        queryFn: () => askAll<ErrorEntry>(path, query),
        gcTime: 0,
      };
    }),
  });
  const offers = fields.flatMap((field, index) => {
    const alike = (candidates[index]?.data ?? []).filter(
      (other) =>
        other.skipped &&
        other.field === entry.field &&
        textAsRead(other, field) === textAsRead(entry, field) &&
        corrections.textOf(other, field) === undefined,
    );
    return alike.length > 0 ? [{ field, text: corrections.textOf(entry, field) ?? "", alike }] : [];
  });
  return (
    <div className="toolbar detail">
      <p>
        <b>
          {entry.file ?? entry.source}, row {entry.row}
          {entry.sheet !== null && ` of ${entry.sheet}`}
          {entry.field && `, ${entry.field}`}:
        </b>{" "}
        {entry.message}
        {entry.more.map(({ field, message }) => (
          <span key={`${field} ${message}`}>
            {" "}
            <b>{field ?? "Also"}:</b> {message}
          </span>
        ))}
        {lineAsRead(entry) && (
          <>
            {" "}
            <b>As read:</b> <code>{lineAsRead(entry)}</code>
          </>
        )}
      </p>
      <span className="spacer" />
      {canCorrect && entry.code === "MALFORMED_RECORD" && !corrections.isCorrected(entry) && (
        <Button onClick={() => corrections.accept(entry)}>Take it as shown</Button>
      )}
      {canCorrect &&
        offers.map(({ field, text, alike }) => (
          <Button key={field} onClick={() => corrections.correct(alike, field, text)}>
            Correct {plural(alike.length, "other")} with the same {field}
          </Button>
        ))}
    </div>
  );
}
