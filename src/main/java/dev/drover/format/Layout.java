package dev.drover.format;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a file's table seems to stand, judged by its rows alone.
 *
 * @param delimiter null for a workbook
 * @param above the titles and notes above the table
 * @param rows the first rows of the table that are not blank, from its header on if it has one
 * @param worksheets the names of a workbook's visible worksheets
 */
public record Layout(
    @Nullable Delimiter delimiter,
    List<RawRow> above,
    List<RawRow> rows,
    List<String> worksheets,
    List<MergedCells> merged) {
  public static final int ROWS_SAMPLED = 500;
  private static final int ROWS_COMPARED = 20;

  /** More rows than these above a blank one are a table of their own. */
  private static final int MOST_SET_OFF = 8;

  /** The one that splits most rows alike. */
  public static Layout likeliest(List<Layout> layouts) {
    return Collections.max(
        layouts,
        Comparator.comparingLong(Layout::rowsSplitAlike)
            .thenComparingInt(layout -> usualWidth(layout.rows())));
  }

  public static Layout of(
      @Nullable Delimiter delimiter, List<RawRow> sample, List<String> worksheets) {
    List<RawRow> rows = sample.stream().filter(row -> !row.isBlank()).toList();
    int top = headerAboveValues(rows);
    if (top < 0) {
      top = firstOfUsualWidth(rows, delimiter != null);
      top -= top > 0 && isSparseHeader(rows.get(top - 1), rows.subList(top, rows.size())) ? 1 : 0;
    }
    return new Layout(
        delimiter, rows.subList(0, top), rows.subList(top, rows.size()), worksheets, List.of());
  }

  public Layout with(List<MergedCells> cells) {
    return new Layout(delimiter, above, rows, worksheets, cells);
  }

  /** The header, or the first record of a table without one. Null if there are no rows. */
  public @Nullable RawRow top() {
    return rows.isEmpty() ? null : rows.get(0);
  }

  /** The top row's texts, for a message. */
  public String describeTop() {
    return new Header(rows.isEmpty() ? List.of() : rows.get(0).texts()).describe();
  }

  /** Whether a provider that wants the top row's columns takes it for the header unaided. */
  public boolean isFoundByItsNames() {
    RawRow top = rows.get(0);
    Header header = new Header(top.texts());
    HeaderFinder finder =
        new HeaderFinder(new HeaderRequest(header.ids(), List.of(), false), HeaderRow.ANY);
    HeaderFinder.Found found = finder.find(Stream.concat(above.stream(), rows.stream()).iterator());
    return top.number() <= finder.reach() && top.equals(found.row()) && found.named().byText() > 1;
  }

  public boolean startsWithRecord() {
    return startsWithRecord(rows);
  }

  /** Whether the top row may as well be a record as the header. */
  public boolean isInDoubt() {
    if (rows.isEmpty() || startsWithRecord()) {
      return !rows.isEmpty() && !above.isEmpty();
    }
    RawRow top = rows.get(0);
    List<RawRow> below = rows.subList(1, Math.min(rows.size(), 1 + ROWS_COMPARED));
    if (!RowShape.hasOnlyNames(top) || TextHeader.hasUsualNames(top.texts())) {
      return false;
    }
    // The line just above may be a title, or the header of this record.
    RawRow last = above.isEmpty() ? null : above.get(above.size() - 1);
    if (last != null && (last.number() + 1 < top.number() || RowShape.isComment(last))) {
      last = null;
    }
    if (headsValues(top, below)) {
      return last != null && lacksOneName(last, top);
    }
    return last != null
        || recursBelow(top, below)
        || !TextHeader.standsOut(top, rows.subList(1, rows.size()));
  }

  /** As a header does that leaves its first or last column unnamed. */
  private static boolean lacksOneName(RawRow row, RawRow next) {
    long names = RowShape.filled(row);
    return RowShape.hasOnlyNames(row)
        && !RowShape.isCommentOrLabel(row)
        && names + 1 == RowShape.filled(next)
        && row.texts().stream().skip(1).limit(row.filledWidth() - 1).noneMatch(String::isEmpty)
        && (names > 1 || row.filledWidth() == next.filledWidth());
  }

  private static boolean headsValues(RawRow top, List<RawRow> below) {
    return !below.isEmpty()
        && (RowShape.heads(top, below.get(0))
            || 2 * below.stream().filter(row -> RowShape.heads(top, row)).count() >= below.size());
  }

  /** A column's name is hardly among its values, unless the whole header is repeated. */
  private static boolean recursBelow(RawRow top, List<RawRow> below) {
    List<String> names = top.texts();
    return below.stream()
        .map(RawRow::texts)
        .filter(texts -> !texts.equals(names))
        .anyMatch(
            texts ->
                IntStream.range(0, Math.min(names.size(), texts.size()))
                    .anyMatch(
                        at -> !names.get(at).isEmpty() && names.get(at).equals(texts.get(at))));
  }

  /** The widest row of names that has values below it and only notes above it; or -1. */
  private static int headerAboveValues(List<RawRow> rows) {
    int best = -1;
    for (int at = 0; at + 1 < rows.size(); at++) {
      RawRow row = rows.get(at);
      long names = RowShape.filled(row);
      if ((best >= 0 && names <= RowShape.filled(rows.get(best)))
          || RowShape.isCommentOrLabel(rows.get(at + 1))
          || !RowShape.heads(row, rows.get(at + 1))) {
        continue;
      }
      List<RawRow> below = rows.subList(at + 1, Math.min(rows.size(), at + 1 + ROWS_COMPARED));
      long fullest = below.stream().mapToLong(RowShape::filled).max().orElse(0);
      // A narrow title may stand above the years that name columns, as names stand above values.
      boolean isAboveRecord = names >= fullest || startsWithRecord(below);
      if ((names > 1 || fullest == 1)
          && isAboveRecord
          && hasOnlyNotesAbove(rows, at, Math.min(names, fullest), best < 0)) {
        best = at;
      }
    }
    return best;
  }

  /**
   * A note is narrower than the table, or marked as a comment or label, or set off by a blank row.
   */
  private static boolean hasOnlyNotesAbove(
      List<RawRow> rows, int at, long width, boolean isFirstTable) {
    boolean maySetOff = isFirstTable && at <= MOST_SET_OFF && isDistinct(rows.get(at));
    boolean isSetOff = false;
    for (int above = at - 1; above >= 0; above--) {
      RawRow row = rows.get(above);
      isSetOff |= maySetOff && row.number() + 1 < rows.get(above + 1).number();
      // A full row of names is a header even so, and the blank row lies within its table.
      boolean isRival = RowShape.filled(row) == width && width > 1 && RowShape.hasOnlyNames(row);

      if ((!isSetOff || isRival)
          && RowShape.filled(row) >= width
          && !RowShape.isCommentOrLabel(row)) {
        return false;
      }
    }
    return true;
  }

  /** It names only some columns, and a record follows. */
  private static boolean isSparseHeader(RawRow row, List<RawRow> below) {
    return RowShape.filled(row) > 1
        && RowShape.hasOnlyNames(row)
        && !RowShape.isComment(row)
        && startsWithRecord(below);
  }

  private static boolean startsWithRecord(List<RawRow> rows) {
    return !rows.isEmpty() && RowShape.isRecord(rows.get(0), rows.size() > 1 ? rows.get(1) : null);
  }

  private static boolean isDistinct(RawRow row) {
    return row.texts().stream().filter(text -> !text.isEmpty()).distinct().count()
        == RowShape.filled(row);
  }

  /** A spreadsheet pads a title to the table's width, so what is filled counts too. */
  private static int firstOfUsualWidth(List<RawRow> all, boolean isText) {
    List<RawRow> rows = all.stream().filter(row -> !RowShape.isComment(row)).toList();
    long[] filled = rows.stream().mapToLong(RowShape::filled).sorted().toArray();
    for (RawRow row : rows) {
      long own = RowShape.filled(row);
      // One overlong record must not turn all before it into titles.
      boolean isFull =
          2 * own > filled[filled.length - 1] || (own > 1 && own >= filled[filled.length / 2]);
      if (isFull && (!isText || row.cells().length >= usualFilledWidth(rows))) {
        return all.indexOf(row);
      }
    }
    return 0;
  }

  private static int usualWidth(List<RawRow> rows) {
    return mostCommon(rows, row -> row.cells().length);
  }

  private static int usualFilledWidth(List<RawRow> rows) {
    return mostCommon(rows, RawRow::filledWidth);
  }

  private static int mostCommon(List<RawRow> rows, Function<RawRow, Integer> measure) {
    return rows.stream()
        .collect(Collectors.groupingBy(measure, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private long rowsSplitAlike() {
    int width = usualWidth(rows);
    return width < 2 ? 0 : rows.stream().filter(row -> row.cells().length == width).count();
  }
}
