import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useEffect, useEffectEvent, useId, useRef, useState } from "react";
import type { KeyboardEvent, ReactNode } from "react";
import { flushSync } from "react-dom";
import { CellInput } from "./CellInput";
import { classes } from "./format";
import { clamp, onKeys } from "./keys";

export interface Column<Row> {
  id: string;
  title: string;
  subtitle?: string;
  width: number;
  /** Takes some of the room that the others leave. */
  grows?: boolean;
  isNumeric?: boolean;
  cell: (row: Row) => ReactNode;
  className?: (row: Row) => string | false | undefined;
  /** The text to edit, or nothing where this row's cell cannot be edited. */
  editText?: (row: Row) => string | undefined;
  onEdit?: (row: Row, text: string) => void;
  sorted?: "ascending" | "descending";
  onSort?: () => void;
}

interface DataGridProps<Row> {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  onSelect?: (row: Row) => void;
  /** Enter, or a double click, on a cell that cannot be edited. */
  onOpen?: (row: Row) => void;
  onNearEnd?: () => void;
}

const ROW_HEIGHT = 32;
const NEAR_END = 50;
const PAGE = 15;

function Head<Row>({
  column: { title, subtitle, isNumeric, sorted, onSort },
}: {
  column: Column<Row>;
}) {
  const Arrow = sorted === "ascending" ? ArrowUp : ArrowDown;
  const words = (
    <>
      {sorted && <Arrow aria-hidden />}
      {title} {subtitle && <small>{subtitle}</small>}
    </>
  );
  return (
    <div
      role="columnheader"
      className={classes(isNumeric && "numeric")}
      title={title}
      aria-sort={sorted}
    >
      {onSort ? (
        <button type="button" onClick={onSort}>
          {words}
        </button>
      ) : (
        words
      )}
    </div>
  );
}

/** Draws only the rows in view, so that its cost does not grow with the list. */
export function DataGrid<Row>({
  label,
  rows,
  columns,
  onSelect,
  onOpen,
  onNearEnd,
}: DataGridProps<Row>) {
  const grid = useRef<HTMLDivElement>(null);
  const activeId = useId();
  const [active, setActive] = useState({ row: -1, column: 0 });
  const [editing, setEditing] = useState<string>();
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => grid.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    scrollPaddingEnd: ROW_HEIGHT + 2,
  });
  const visible = virtual.getVirtualItems();
  const isNearEnd = (visible.at(-1)?.index ?? 0) >= rows.length - NEAR_END;
  useEffect(() => {
    if (isNearEnd) onNearEnd?.();
  }, [isNearEnd, onNearEnd]);

  const activeRow = rows[active.row];
  const isActiveDrawn = visible.some(({ index }) => index === active.row);
  const activeColumn = columns[active.column];
  const editText = activeRow === undefined ? undefined : activeColumn?.editText?.(activeRow);

  function go(rowIndex: number, columnIndex: number) {
    const place = { row: clamp(rowIndex, rows.length), column: clamp(columnIndex, columns.length) };
    setActive(place);
    virtual.scrollToIndex(place.row);
    if (place.column !== active.column) {
      const heads = grid.current?.querySelectorAll("[role=columnheader]");
      heads?.[place.column]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    const row = rows[place.row];
    if (row !== undefined) onSelect?.(row);
  }
  /** The input takes the focus at once, with its text selected, so a key that is under way replaces that. */
  function open() {
    if (editText === undefined) return activeRow === undefined ? undefined : onOpen?.(activeRow);
    if (isActiveDrawn) flushSync(() => setEditing(editText));
    else virtual.scrollToIndex(active.row);
  }
  function finishEdit(text: string) {
    setEditing(undefined);
    if (activeRow !== undefined && text !== editText) activeColumn?.onEdit?.(activeRow, text);
  }
  // Its input is gone once the row is out of view.
  const isEditHidden = editing !== undefined && !isActiveDrawn;
  const finishHiddenEdit = useEffectEvent(() => finishEdit(editing ?? ""));
  useEffect(() => {
    if (isEditHidden) finishHiddenEdit();
  }, [isEditHidden]);

  function onKeyDown(event: KeyboardEvent) {
    if (editing !== undefined || (event.target as Element).closest("[role=columnheader]")) return;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");

    if (editText !== undefined && (isCommand ? event.key === "v" : event.key.length === 1)) {
      open();
      return;
    }
    const { row, column } = active;
    onKeys({
      ArrowDown: () => go(row + 1, column),
      ArrowUp: () => go(row - 1, column),
      ArrowRight: () => go(row, column + 1),
      ArrowLeft: () => go(row, column - 1),
      PageDown: () => go(row + PAGE, column),
      PageUp: () => go(row - PAGE, column),
      Home: () => go(row, 0),
      End: () => go(row, columns.length),
      "Ctrl+Home": () => go(0, column),
      "Ctrl+End": () => go(rows.length, column),
      Enter: open,
      F2: open,
      Delete: editText !== undefined && (() => finishEdit("")),
    })(event);
  }

  const layout = {
    gridTemplateColumns: columns
      .map(({ width, grows }) => (grows ? `minmax(${width}px, ${2.4 * width}px)` : `${width}px`))
      .join(" "),
    width: columns.reduce((sum, { width }) => sum + width, 0),
  };
  return (
    <div
      ref={grid}
      role="grid"
      className="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={rows.length + 1}
      aria-activedescendant={activeRow === undefined ? undefined : activeId}
      onKeyDown={onKeyDown}
    >
      <div role="row" className="grid-head" aria-rowindex={1} style={layout}>
        {columns.map((column) => (
          <Head key={column.id} column={column} />
        ))}
      </div>
      <div
        role="rowgroup"
        style={{ height: virtual.getTotalSize(), paddingTop: visible[0]?.start }}
      >
        {visible.map(({ index }) => (
          <div
            key={index}
            role="row"
            aria-rowindex={index + 2}
            aria-selected={index === active.row}
            style={layout}
          >
            {columns.map((column, place) => {
              const row = rows[index] as Row;
              const isActive = index === active.row && place === active.column;
              return (
                <div
                  key={column.id}
                  id={isActive ? activeId : undefined}
                  role="gridcell"
                  className={classes(
                    isActive && "active",
                    column.isNumeric && "numeric",
                    column.className?.(row),
                  )}
                  onClick={() => go(index, place)}
                  onDoubleClick={() => editing === undefined && open()}
                >
                  {isActive && editing !== undefined ? (
                    <CellInput
                      label={column.title}
                      text={editing}
                      original={editText ?? ""}
                      onText={setEditing}
                      onFinish={finishEdit}
                      leave={(by) => {
                        grid.current?.focus();
                        go(index, place + by);
                      }}
                    />
                  ) : (
                    column.cell(row)
                  )}
                </div>
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}
