package dev.drover.editor.guess;

import dev.drover.format.Layout;
import dev.drover.format.MergedCells;
import dev.drover.format.RawRow;
import dev.drover.format.RowShape;
import dev.drover.format.TextHeader;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What a sheet's merged cells say of its table.
 *
 * @param first the first of the header's rows
 */
record MergedLayout(Layout layout, long first, long last) {
  private static final int MOST_ROWS = 5;

  /** Grows the header from the row that was taken for it. */
  static MergedLayout of(Layout layout, RawRow top) {
    MergedLayout found = new MergedLayout(layout, top.number(), top.number());
    for (MergedLayout wider = found.grown();
        !wider.equals(found) && wider.last - wider.first < MOST_ROWS;
        wider = found.grown()) {
      found = wider;
    }
    return found;
  }

  List<Long> headerRows() {
    return LongStream.rangeClosed(first, last).boxed().toList();
  }

  /** Whether its last row was taken for names below a merged cell, and may as well be a record. */
  boolean isInDoubt() {
    List<String> names = textsOf(last);
    return last > layout.rows().get(0).number()
        && layout.merged().stream()
            .noneMatch(cells -> cells.firstRow() < last && cells.lastRow() == last)
        && IntStream.range(0, names.size())
            .noneMatch(
                column ->
                    !names.get(column).isEmpty() && RowShape.isValue(textAt(last + 1, column)))
        && !TextHeader.hasUsualNames(names);
  }

  private MergedLayout grown() {
    long from = first;
    long to = last;
    int width = layout.rows().stream().mapToInt(RawRow::filledWidth).max().orElse(0);
    for (MergedCells cells : layout.merged()) {
      // One that begins at the left edge and has its row to itself is a title.
      boolean groupsColumns =
          cells.lastColumn() > cells.firstColumn()
              && cells.lastColumn() - cells.firstColumn() + 1 < width
              && (cells.firstColumn() > 0 || filled(cells.firstRow()).count() > 1);
      if (cells.firstRow() <= last && cells.lastRow() >= first) {
        from = Math.min(from, cells.firstRow());
        to = Math.max(to, cells.lastRow());
        to =
            groupsColumns && cells.lastRow() == last && namesColumnsOf(cells, last + 1)
                ? Math.max(to, last + 1)
                : to;
      } else if (groupsColumns
          && cells.lastRow() == first - 1
          && filled(cells.firstRow()).noneMatch(text -> text.endsWith(":"))) {
        from = Math.min(from, cells.firstRow());
      }
    }
    return new MergedLayout(layout, from, to);
  }

  /**
   * Whether the row has a name under each of the merged columns, with a value below one of them.
   */
  private boolean namesColumnsOf(MergedCells group, long row) {
    return IntStream.rangeClosed(group.firstColumn(), group.lastColumn())
            .allMatch(column -> RowShape.isName(textAt(row, column)))
        && filled(row).allMatch(RowShape::isName)
        && filled(row + 1).anyMatch(RowShape::isValue);
  }

  private List<MergedCells> below() {
    return layout.merged().stream()
        .filter(
            cells ->
                cells.firstRow() > last
                    && cells.lastRow() > cells.firstRow()
                    && !textAt(cells.firstRow(), cells.firstColumn()).isEmpty())
        .toList();
  }

  /** The columns that are merged downward among the records. */
  List<Integer> mergedDown() {
    return below().stream().map(MergedCells::firstColumn).distinct().sorted().toList();
  }

  /** Those of them that are known to have no other gaps. */
  List<Integer> filledDown() {
    if (layout.above().size() + layout.rows().size() >= Layout.ROWS_SAMPLED) {
      return List.of();
    }
    List<MergedCells> below = below();
    long end = below.stream().mapToLong(MergedCells::lastRow).max().orElse(0);
    return mergedDown().stream()
        .filter(
            column ->
                layout.rows().stream()
                    .filter(
                        row ->
                            row.number() > last
                                && (row.number() <= end
                                    || row.number()
                                        < layout.rows().get(layout.rows().size() - 1).number()))
                    .allMatch(
                        row ->
                            !textAt(row.number(), column).isEmpty()
                                || below.stream()
                                    .anyMatch(cells -> cells.contains(row.number(), column))))
        .toList();
  }

  private List<String> textsOf(long number) {
    return Stream.concat(layout.above().stream(), layout.rows().stream())
        .filter(row -> row.number() == number)
        .findFirst()
        .map(RawRow::texts)
        .orElse(List.of());
  }

  private Stream<String> filled(long row) {
    return textsOf(row).stream().filter(text -> !text.isEmpty());
  }

  private String textAt(long row, int column) {
    return textsOf(row).stream().skip(column).findFirst().orElse("");
  }
}
