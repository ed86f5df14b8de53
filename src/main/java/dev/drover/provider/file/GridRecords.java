package dev.drover.provider.file;

import static java.util.stream.Collectors.joining;

import dev.drover.format.Grid;
import dev.drover.format.Header;
import dev.drover.format.RawRow;
import dev.drover.record.Cell;
import dev.drover.record.CellAddress;
import dev.drover.record.DayOrder;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.NumberSpelling;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Origin;
import dev.drover.record.flow.Source;
import dev.drover.scratch.Cursor;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one file into records of untyped cells. */
final class GridRecords extends Cursor<DataRecord> {
  private static final int RECORDS_SAMPLED = 1000;

  private final Grid grid;
  private final Source source;
  private final int[] positions;
  private final int width;
  private final int namedWidth;
  private final long headerRow;
  private final Set<String> nulls;
  private final Spelling[] spellings;
  private final String headers;
  private final RecordRows rows;
  private final FillDown fillDown;
  private final boolean hasTypes;
  private final boolean isText;
  private Spelling fileSpelling = Spelling.PLAIN;

  /**
   * Takes the position in the file of each of the source's columns, or -1 where it lacks one.
   *
   * @param cells those above the header that formulas ask for
   */
  GridRecords(
      Grid grid,
      Header header,
      Source source,
      int[] positions,
      FillDown fillDown,
      Set<CellAddress> cells,
      int thisYear) {
    this.grid = grid;
    this.fillDown = fillDown;
    this.hasTypes = header.hasTypes();
    this.isText = grid.rowKind() == Grid.RowKind.TEXT_LINE;
    this.positions = positions;
    this.width = header.size();
    this.headerRow = grid.headerRow();
    int named = width;
    while (headerRow > 0 && named > 0 && header.texts().get(named - 1).isEmpty()) {
      named--;
    }
    this.namedWidth = named;
    this.nulls = Set.copyOf(grid.options().values().nulls());
    this.headers =
        headerRow == 0
            ? ""
            : " The columns of %s are: %s.".formatted(grid.file().name(), header.describe());
    this.spellings = spellings(thisYear);
    this.source =
        new Source(
            source.step(),
            source.file(),
            source.columnIds(),
            List.of(spellings),
            new Source.Details(
                grid.sheet(), grid.rowKind() == Grid.RowKind.RECORD, cellsAt(cells), nulls));
    this.rows = new RecordRows(grid, width);
  }

  private Map<String, Object> cellsAt(Set<CellAddress> addresses) {
    Map<String, Object> cells = new HashMap<>();
    for (CellAddress address : addresses) {
      Object cell =
          address.row() <= headerRow
              ? grid.cellAt(address)
              : Fault.of(
                  ErrorCode.FORMULA_FAILED,
                  "%s is not above the records of %s. Correct the address, or the header option."
                      .formatted(address.text(), grid.file().name()));
      if (cell != null) {
        cells.put(
            address.text(),
            cell instanceof String text ? new Cell(text, null, fileSpelling) : cell);
      }
    }
    return cells;
  }

  long footerRows() {
    return rows.footerRows();
  }

  /** The first records settle the file's decimal mark, and the order of each column's dates. */
  private Spelling[] spellings(int thisYear) {
    boolean commaLikely = grid.delimiter().equals(";");
    BitSet continental = new BitSet();
    DayOrder[] orders = new DayOrder[width];
    Arrays.fill(orders, DayOrder.UNKNOWN);
    try (Cursor<RawRow> sample = new RecordRows(grid, width)) {
      for (int records = 0; !hasTypes && records < RECORDS_SAMPLED && sample.hasNext(); records++) {
        RawRow row = sample.next();
        int trusted = isMalformed(row) ? 0 : width;
        for (int column = 0; column < row.cells().length; column++) {
          if (row.cells()[column] instanceof String text) {
            commaLikely = commaLikely || NumberSpelling.showsDecimalComma(text);
            if (column < trusted && !new Cell(text, null, Spelling.PLAIN).isAmong(nulls)) {
              orders[column] = orders[column].with(text);
              if (NumberSpelling.hintsAtDecimalComma(text)) {
                continental.set(column);
              }
            }
          }
        }
      }
    }
    Spelling file = grid.options().values().spelling(commaLikely, thisYear);
    fileSpelling = file;
    return Arrays.stream(positions)
        .mapToObj(
            position ->
                position < 0
                    ? file
                    : (continental.get(position)
                            ? grid.options().values().spelling(true, thisYear)
                            : file)
                        .inOrder(orders[position]))
        .toArray(Spelling[]::new);
  }

  private boolean isMalformed(RawRow row) {
    return isText && (row.cells().length < namedWidth || row.filledWidth() > width);
  }

  @Override
  protected @Nullable DataRecord fetch() {
    try {
      return rows.hasNext() ? record(rows.next()) : null;
    } catch (UncheckedIOException e) {
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          grid.file().name()
              + " changed or became unreadable during the run. Load it once it is complete.",
          e);
    }
  }

  private DataRecord record(RawRow row) {
    if (!hasTypes && row.cells().length == 1 && row.cells()[0] instanceof Fault unparsed) {
      return bad(new Origin(source, row.number(), new Object[positions.length]), unparsed);
    }
    boolean isMalformed = isMalformed(row);
    @Nullable Object[] cells = isMalformed ? row.cells() : fillDown.fill(row.cells(), width);
    @Nullable Object[] asRead = new Object[positions.length];
    for (int column = 0; column < positions.length; column++) {
      Object cell =
          positions[column] >= 0 && positions[column] < cells.length
              ? cells[positions[column]]
              : null;
      asRead[column] =
          cell instanceof String text && !hasTypes ? new Cell(text, null, spellings[column]) : cell;
    }
    Origin origin = new Origin(source, row.number(), asRead);
    if (isMalformed) {
      fillDown.loseTrack(row.number());
      return malformed(row, origin);
    }
    return new DataRecord(nulls.isEmpty() ? asRead : withoutNulls(asRead), origin, null);
  }

  private @Nullable Object[] withoutNulls(@Nullable Object[] asRead) {
    @Nullable Object[] values = asRead.clone();
    for (int column = 0; column < values.length; column++) {
      if (values[column] instanceof Cell cell && cell.isAmong(nulls)) {
        values[column] = null;
      }
    }
    return values;
  }

  /** No cell of it can be trusted to be in its column, the key's least of all. */
  private DataRecord malformed(RawRow row, Origin origin) {
    boolean isShort = row.cells().length < namedWidth;
    int cells = isShort ? row.cells().length : row.filledWidth();
    String message =
        "The record has %d %s, and the %s has %d. %s%s"
            .formatted(
                cells,
                cells == 1 ? "cell" : "cells",
                headerRow == 0 ? "first record" : "header",
                isShort ? namedWidth : width,
                isShort
                    ? "Add the missing ones, even if they are empty."
                    : grid.delimiter().isEmpty()
                        ? "The line is longer than text.widths add up to."
                        : "Put quotes round a value that holds the delimiter, with no space before"
                            + " them.",
                headers);
    String line =
        Arrays.stream(row.cells())
            .map(cell -> cell == null ? "" : Values.text(cell))
            .collect(joining(grid.delimiter()));
    return bad(origin, new Fault(ErrorCode.MALFORMED_RECORD, null, line, message));
  }

  private DataRecord bad(Origin origin, Fault whole) {
    @Nullable Object[] values = new Object[positions.length];
    for (int column = 0; column < values.length; column++) {
      values[column] =
          new Fault(
              whole.code(),
              source.columnIds().get(column),
              Values.textOrNull(origin.asRead()[column]),
              whole.message());
    }
    return new DataRecord(values, origin, whole);
  }

  @Override
  protected void release() {
    rows.close();
  }
}
