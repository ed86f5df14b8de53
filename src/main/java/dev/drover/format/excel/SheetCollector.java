package dev.drover.format.excel;

import dev.drover.format.Layout;
import dev.drover.format.MergedCells;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.record.Cell;
import dev.drover.record.CellAddress;
import dev.drover.record.Spelling;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Sorter;
import dev.drover.scratch.Spool;
import dev.drover.settings.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** Takes a sheet's cells from either workbook reader, and gives them their meaning. */
final class SheetCollector {
  /** How far to read a sheet, and what to keep of it beside its rows. */
  record Wishes(long mostRows, Set<CellAddress> cells, boolean merged) {}

  private static final int MOST_MERGED = 20_000;

  private final NamedFile file;
  private final ExcelOptions options;
  private final SheetRange range;
  private final Wishes wishes;
  private final Limits limits;
  private final Scratch scratch;
  private final int mostColumns;
  private final int mostCellBytes;
  private final long lastRowAskedFor;
  private final List<@Nullable Object> cells = new ArrayList<>();
  private final List<MergedCells> merged = new ArrayList<>();
  private final Map<CellAddress, Object> askedFor = new HashMap<>();
  private final SortedMap<Integer, SheetReader.SheetRows> sheets = new TreeMap<>();
  private List<SheetTab> tabs = List.of();
  private Spool<RawRow> rows;
  private @Nullable Sorter<MergedCells> mergedDown;
  private boolean from1904;
  private long row;
  private int width;

  SheetCollector(
      NamedFile file, ExcelOptions options, Wishes wishes, Limits limits, Scratch scratch) {
    this.file = file;
    this.options = options;
    this.range = SheetRange.parse(options.range());
    this.wishes = wishes;
    this.limits = limits;
    this.scratch = scratch;
    this.mostColumns = limits.columns();
    this.mostCellBytes = limits.cellBytes();
    this.lastRowAskedFor = wishes.cells().stream().mapToLong(CellAddress::row).max().orElse(0);
    this.rows = scratch.spoolOnDisk(RawRow.CODEC);
  }

  /** The positions from 0 of the sheets to read. */
  List<Integer> chooseSheets(List<SheetTab> tabs) {
    this.tabs = tabs;
    return SheetTab.chooseAll(tabs, options.sheet(), file);
  }

  /** A sheet lists them after all of its cells. */
  boolean wantsMerged() {
    return wishes.merged();
  }

  void merge(CellRangeAddress area) {
    int first = area.getFirstColumn() - range.firstColumn();
    if (!wishes.merged() || first < 0) {
      return;
    }
    MergedCells joined =
        new MergedCells(
            area.getFirstRow() + 1L,
            area.getLastRow() + 1L,
            first,
            area.getLastColumn() - range.firstColumn());
    if (merged.size() < MOST_MERGED
        && area.getFirstRow()
            < Math.max(
                range.firstRow() + Layout.ROWS_SAMPLED, options.common().header().number())) {
      merged.add(joined);
    }
    if (options.fillMerged() && joined.lastRow() > joined.firstRow()) {
      if (mergedDown == null) {
        mergedDown =
            Sorter.in(
                scratch,
                MergedFill.CODEC,
                Comparator.comparingLong(MergedCells::firstRow),
                item -> 48,
                () -> {});
      }
      mergedDown.add(joined);
    }
  }

  private Spool<MergedCells> takeMergedDown() {
    Spool<MergedCells> inOrder = scratch.spool(MergedFill.CODEC);
    if (mergedDown != null) {
      mergedDown.sorted().forEachRemaining(inOrder::add);
      mergedDown.close();
      mergedDown = null;
    }
    return inOrder;
  }

  void datesCountFrom1904(boolean value) {
    from1904 = value;
  }

  void text(long rowNumber, int column, String text) {
    checkSize(rowNumber, text);
    put(rowNumber, column, text.isEmpty() ? null : text);
  }

  void checkSize(long rowNumber, CharSequence text) {
    if (text.length() > mostCellBytes) {
      throw file.cellTooLarge(rowNumber, limits);
    }
  }

  void number(long rowNumber, int column, double value, CellStyleKind style) {
    put(rowNumber, column, style.cell(value, from1904));
  }

  void truth(long rowNumber, int column, boolean value) {
    put(rowNumber, column, new Cell(value ? "TRUE" : "FALSE", value, Spelling.PLAIN));
  }

  void error(long rowNumber, int column, String text) {
    put(
        rowNumber,
        column,
        CellStyleKind.unreadable(
            text,
            "The cell holds the error "
                + text
                + ". Fix its formula, or list the error in the provider's nulls option."));
  }

  void uncalculated(long rowNumber, int column, String formula) {
    put(
        rowNumber,
        column,
        CellStyleKind.unreadable(
            "=" + formula,
            "The cell's formula has no stored result. Open the workbook in a spreadsheet program"
                + " and save it again."));
  }

  boolean wantsMore() {
    return rows.size() < wishes.mostRows();
  }

  long row() {
    return row;
  }

  private void put(long rowNumber, int column, @Nullable Object cell) {
    if (cell != null && rowNumber <= lastRowAskedFor) {
      wishes.cells().stream()
          .filter(address -> address.row() == rowNumber && address.column() == column)
          .forEach(address -> askedFor.put(address, cell));
    }
    if (cell == null || !range.contains(rowNumber, column) || !wantsMore()) {
      return;
    }
    if (rowNumber < row) {
      throw file.unreadable(
          rowNumber,
          "the sheet's rows are stored out of order. Open it in a spreadsheet program and save it"
              + " again.");
    } else if (rowNumber > row) {
      endRow();
      row = rowNumber;
    }
    int position = column - range.firstColumn();
    if (position >= mostColumns) {
      throw file.tooManyColumns(rowNumber, limits);
    }
    while (cells.size() <= position) {
      cells.add(null);
    }
    cells.set(position, cell);
  }

  private void endRow() {
    if (!cells.isEmpty()) {
      rows.add(new RawRow(row, cells.toArray()));
      width = Math.max(width, cells.size());
      cells.clear();
    }
  }

  void endSheet(int position) {
    endRow();
    List<String> worksheets =
        tabs.stream().filter(SheetTab::isVisibleWorksheet).map(SheetTab::name).toList();
    sheets.put(
        position,
        new SheetReader.SheetRows(
            tabs.get(position).name(),
            rows,
            width,
            row,
            worksheets,
            List.copyOf(merged),
            takeMergedDown(),
            Map.copyOf(askedFor)));
    rows = scratch.spoolOnDisk(RawRow.CODEC);
    merged.clear();
    askedFor.clear();
    row = 0;
    width = 0;
  }

  List<SheetReader.SheetRows> finish() {
    return List.copyOf(sheets.values());
  }
}
