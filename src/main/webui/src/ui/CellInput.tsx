import { useRef } from "react";
import type { ClipboardEvent } from "react";
import { onKeys } from "./keys";

interface CellInputProps {
  label: string;
  text: string;
  original: string;
  onText: (text: string) => void;
  onFinish: (text: string) => void;
  /** Goes back to the grid, that many cells to the right. */
  leave: (by: number) => void;
}

/** A text area, since an input would drop a value's line breaks. */
export function CellInput({ label, text, original, onText, onFinish, leave }: CellInputProps) {
  const isCancelled = useRef(false);
  // A spreadsheet ends a copied cell with a line break.
  function paste(event: ClipboardEvent<HTMLTextAreaElement>) {
    const { currentTarget: area, clipboardData } = event;
    event.preventDefault();
    area.setRangeText(
      clipboardData.getData("text").replace(/\r?\n$/, ""),
      area.selectionStart,
      area.selectionEnd,
      "end",
    );
    onText(area.value);
  }
  return (
    <textarea
      autoFocus
      rows={1}
      aria-label={label}
      value={text}
      onChange={({ target }) => onText(target.value)}
      onPaste={paste}
      onFocus={({ target }) => target.select()}
      onBlur={() => onFinish(isCancelled.current ? original : text)}
      onKeyDown={onKeys({
        Enter: () => leave(0),
        Tab: () => leave(1),
        "Shift+Tab": () => leave(-1),
        Escape() {
          isCancelled.current = true;
          leave(0);
        },
      })}
    />
  );
}
