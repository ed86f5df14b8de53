package dev.drover.editor.guess;

import dev.drover.format.RowShape;
import dev.drover.record.Cell;
import dev.drover.record.Fault;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Source;
import dev.drover.scratch.Cursor;
import dev.drover.step.source.RecordSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass over all of a file's records, and the options and fields that fit them. */
final class Survey {
  private static final int MOST_FOOTNOTES = 30;
  private static final int TELLING_START = 12;

  private final List<Column> columns;
  private final List<Footnote> footnotes = new ArrayList<>();
  private final List<Footnote> doubtful = new ArrayList<>();

  /** By file, the lines that are no records. */
  private final Map<String, BitSet> leftOut = new HashMap<>();

  /** The notes below the records of the last file that has any. */
  private List<Footnote> last = List.of();

  /** By condition, those that cannot be subtotals: another row that reads alike is a record. */
  private final Map<String, Footnote> unique = new LinkedHashMap<>();

  private boolean repeatsHeader;
  private final Set<String> subtotalConditions = new HashSet<>();
  private long records;
  private long unreadable;
  private long malformed;
  private @Nullable DataRecord firstMalformed;

  /** The line that would follow the last row seen. */
  private long nextLine;

  /** Only a text file or sheet may have notes among its rows. */
  Survey(RecordSource source, boolean hasNotes, boolean fillsDown) {
    columns = source.columns().list().stream().map(Column::new).toList();
    Cursor<DataRecord> rows = Cursor.over(source.records());
    while (rows.hasNext()) {
      columns.forEach(Column::startFile);
      nextLine = 0;
      takeFile(rows, hasNotes, fillsDown);
    }
  }

  private static String fileOf(DataRecord row) {
    Source source = row.origin().source();
    return source.file() + "/" + source.details().sheet();
  }

  private void takeFile(Cursor<DataRecord> rows, boolean hasNotes, boolean fillsDown) {
    String file = fileOf(rows.peek());
    BooleanSupplier goesOn =
        () -> rows.hasNext() && (!hasNotes || fileOf(rows.peek()).equals(file));
    // Rows that may be footnotes wait, until a record follows them or the file ends.
    Deque<DataRecord> waiting = new ArrayDeque<>();
    DataRecord units =
        hasNotes && !isHeader(rows.peek()) && Footnote.of(rows.peek()).hasOnlyNames()
            ? rows.next()
            : null;
    while (goesOn.getAsBoolean()) {
      DataRecord row = rows.next();
      if (hasNotes && isHeader(row)) {
        repeatsHeader = true;
        leaveOut(row);
        nextLine = Math.max(nextLine, row.origin().row() + 1);
        continue;
      }
      waiting.add(row);
      int room =
          hasNotes && (Footnote.of(row).isPossible() || (fillsDown && !goesOn.getAsBoolean()))
              ? MOST_FOOTNOTES
              : 0;
      while (waiting.size() > room) {
        DataRecord due = waiting.remove();
        if (!hasNotes || !takesAsSubtotal(due)) {
          take(due);
        }
      }
    }
    if (units != null && Footnote.of(units).givesUnits(columns)) {
      leaveOut(units, Footnote.of(units));
    } else if (units != null) {
      take(units);
    }
    int notesBefore = footnotes.size();
    boolean followsNote = false;
    for (DataRecord row : waiting) {
      Footnote note = Footnote.of(row);
      Optional<Footnote> bare =
          fillsDown && row.equals(waiting.getLast()) ? note.asBareTotal(columns) : Optional.empty();
      if (takesAsSubtotal(row)) {
        nextLine = note.line() + 1;
      } else if (note.isLikely(columns, note.line() > nextLine, followsNote)) {
        followsNote = true;
        leaveOut(row, note);
        if (!note.isMalformed() && !note.mayBeSubtotal(columns)) {
          unique.putIfAbsent(note.condition(columns), note);
        }
      } else if (bare.isPresent()) {
        leaveOut(row, bare.get());
      } else {
        if (note.standsAlone(columns)) {
          doubtful.add(note);
        }
        take(row);
      }
    }
    List<Footnote> below =
        footnotes.stream().skip(notesBefore).filter(note -> note.line() >= nextLine).toList();
    last = below.isEmpty() ? last : below;
  }

  /** As where one export follows another, or each page has the header. */
  private boolean isHeader(DataRecord row) {
    @Nullable Object[] cells = row.origin().asRead();
    return row.fault() == null
        && cells.length > 1
        && IntStream.range(0, cells.length)
            .allMatch(
                at ->
                    cells[at] == null
                        ? at > 1 && columns.get(at).isSpare()
                        : Spelling.strip(Values.text(cells[at])).equals(columns.get(at).name()));
  }

  private void leaveOut(DataRecord row, Footnote note) {
    leaveOut(row);
    footnotes.add(note);
  }

  private void leaveOut(DataRecord row) {
    leftOut
        .computeIfAbsent(fileOf(row), file -> new BitSet())
        .set(Math.toIntExact(row.origin().row()));
  }

  /** The first of them stands for all in the task, since one condition leaves them out. */
  private boolean takesAsSubtotal(DataRecord row) {
    Footnote note = Footnote.of(row);
    if (!note.isSubtotal(columns)) {
      return false;
    }
    columns.forEach(Column::endGroup);
    leaveOut(row);
    if (subtotalConditions.add(note.condition(columns))) {
      footnotes.add(note);
    }
    return true;
  }

  /** A malformed record, or one with an error cell, is bad whatever the types are. */
  private static boolean isReadable(DataRecord record) {
    return record.fault() == null
        && Arrays.stream(record.values())
            .noneMatch(
                value -> (value instanceof Cell cell ? cell.typed() : value) instanceof Fault);
  }

  private void take(DataRecord record) {
    records++;
    long end = record.origin().row() + 1;
    for (Object cell : record.origin().asRead()) {
      end += cell instanceof Cell given ? Math.max(0, given.text().lines().count() - 1) : 0;
    }
    nextLine = Math.max(nextLine, end);
    if (record.fault() != null && malformed++ == 0) {
      firstMalformed = record;
    }
    if (!isReadable(record)) {
      unreadable++;
      return;
    }
    for (int position = 0; position < columns.size(); position++) {
      Object value = record.values()[position];
      columns
          .get(position)
          .take(
              value == null || value instanceof Cell
                  ? (Cell) value
                  : new Cell(Values.text(value), value, Spelling.PLAIN));
    }
  }

  long records() {
    return records;
  }

  long unreadable() {
    return unreadable;
  }

  List<Footnote> footnotes() {
    return footnotes;
  }

  /**
   * The start of the notes below the records, if one of them is malformed, which no condition can
   * leave out, and no record of a later file is likely to start so.
   */
  Optional<String> footer() {
    return last.stream()
        .findFirst()
        .filter(
            first ->
                last.stream().anyMatch(Footnote::isMalformed) && !RowShape.isValue(first.label()))
        .map(
            first ->
                first.isOneWord() && !first.label().endsWith(":")
                    ? first.label() + "\n"
                    : first.opening())
        .filter(
            start ->
                start.endsWith("\n")
                    || (columns.get(0).holdsValues() && !columns.get(0).hasGaps())
                    || start.endsWith(":")
                    || start.length() >= TELLING_START);
  }

  /** Last rows that are kept as records, though they could be notes. */
  List<Footnote> doubtful() {
    return doubtful;
  }

  boolean isRecord(DataRecord row) {
    BitSet lines = leftOut.get(fileOf(row));
    return isReadable(row) && (lines == null || !lines.get(Math.toIntExact(row.origin().row())));
  }

  /** A note whose condition would leave out a record too, or null. It reads the records again. */
  @Nullable Footnote noteLikeARecord(RecordSource source) {
    if (unique.isEmpty()) {
      return null;
    }
    for (Cursor<DataRecord> rows = Cursor.over(source.records()); rows.hasNext(); ) {
      DataRecord row = rows.next();
      // A file may be too short to show that its own last row is a total.
      if (isRecord(row) && rows.hasNext() && fileOf(rows.peek()).equals(fileOf(row))) {
        Footnote seen = Footnote.of(row);
        for (Footnote note : unique.values()) {
          if (note.catches(seen, columns)) {
            return note;
          }
        }
      }
    }
    return null;
  }

  int lastNotes() {
    return last.size();
  }

  /** Whether the header comes again among the records. */
  boolean repeatsHeader() {
    return repeatsHeader;
  }

  /** Formulas that are true for the rows to leave out. */
  Stream<String> conditions() {
    return Stream.concat(
            repeatsHeader ? Stream.of(Footnote.headerCondition(columns)) : Stream.of(),
            footnotes.stream()
                .filter(note -> !note.isMalformed())
                .map(note -> note.condition(columns)))
        .distinct();
  }

  /** The first malformed record if most are, since then the header is at fault; else null. */
  @Nullable DataRecord misfit() {
    return 2 * malformed > records ? firstMalformed : null;
  }

  List<Column> columns() {
    return columns;
  }

  String decimal() {
    return settle(Column.DECIMAL_MARKS, Column::readsAsNumbers);
  }

  String dateFormat() {
    return settle(Column.DATE_FORMATS, Column::readsAsDates);
  }

  /** The one option that reads every column that any of them reads. */
  private String settle(List<String> options, BiPredicate<Column, String> reads) {
    List<Column> concerned =
        columns.stream()
            .filter(
                column ->
                    reads.test(column, Column.BY_SHAPE)
                        || options.stream().anyMatch(option -> reads.test(column, option)))
            .toList();
    List<String> fitting =
        options.stream()
            .filter(option -> concerned.stream().allMatch(column -> reads.test(column, option)))
            .toList();
    return fitting.size() == 1 ? fitting.get(0) : Column.BY_SHAPE;
  }

  /** By position, spare columns included. */
  List<GuessedField> fields() {
    String decimal = decimal();
    String dateFormat = dateFormat();
    return columns.stream().map(column -> column.guess(decimal, dateFormat)).toList();
  }
}
