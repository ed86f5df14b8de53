package dev.drover.record.flow;

import dev.drover.record.Cell;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.SpelledText;
import dev.drover.record.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a record came from and what it looked like there. */
public final class Origin {
  private static final String UNCHECKED = "#unchecked";
  private static final String SHORTENED = "#shortened";

  private final Source source;
  private final long row;
  private final @Nullable Object[] asRead;

  private final @Nullable RecordPath path;
  private final List<Origin> matches;
  private long weight;

  public Origin(Source source, long row, @Nullable Object[] asRead) {
    this(source, row, asRead, null);
  }

  public Origin(Source source, long row, @Nullable Object[] asRead, @Nullable RecordPath path) {
    this(source, row, asRead, path, List.of());
  }

  private Origin(
      Source source,
      long row,
      @Nullable Object[] asRead,
      @Nullable RecordPath path,
      List<Origin> matches) {
    this.matches = matches;
    this.path = path;
    this.source = source;
    this.row = row;
    this.asRead = asRead;
  }

  public Source source() {
    return source;
  }

  /** The line or sheet row that a person sees in an editor; in a table, the place in key order. */
  public long row() {
    return row;
  }

  public @Nullable Object[] asRead() {
    return asRead;
  }

  /** A rough count of the heap bytes that it keeps alive. */
  long weight() {
    if (weight == 0) {
      long sum = Values.weight(asRead);
      for (int match = 0; match < matches.size(); match++) {
        sum += Values.weight(matches.get(match).asRead);
      }
      weight = sum;
    }
    return weight;
  }

  /** Each column's text as read, by identifier. */
  public Map<String, @Nullable String> texts() {
    Map<String, @Nullable String> texts = new LinkedHashMap<>();
    for (int column = 0; column < asRead.length; column++) {
      texts.put(source.columnIds().get(column), Values.textOrNull(asRead[column]));
    }
    return texts;
  }

  /** The text behind a field's value: the file's own spelling, if the value is still the file's. */
  public @Nullable String textOf(String fieldId, @Nullable Object value) {
    for (int column = 0; value != null && column < asRead.length; column++) {
      if (source.columnIds().get(column).equalsIgnoreCase(fieldId)
          && asRead[column] instanceof Cell cell
          && cell.spells(value)) {
        return cell.text();
      }
    }
    return Values.textOrNull(value);
  }

  /** As {@link #textOf}, still to be read by its file's options. */
  public @Nullable Object spelledTextOf(String fieldId, @Nullable Object value) {
    String text = textOf(fieldId, value);
    Object cell = value instanceof Cell ? value : null;
    for (int column = 0; !(value instanceof Cell) && column < asRead.length; column++) {
      if (asRead[column] instanceof Cell read
          && read.text().equals(text)
          && (source.columnIds().get(column).equalsIgnoreCase(fieldId)
              || (cell == null && value instanceof Fault))) {
        cell = read;
      }
    }
    return SpelledText.of(cell, text);
  }

  /** The place alone, which keeps no cell alive. */
  public Origin withoutCells() {
    return new Origin(source, row, new Object[0]);
  }

  /** The place, for a message. */
  public String describe() {
    return source.file() == null
        ? "%s, row %d".formatted(source.step(), row)
        : "%s, %s %d%s"
            .formatted(
                source.file(),
                source.details().countsRecords() ? "record" : "line",
                row,
                source.details().sheet() == null
                    ? ""
                    : " of sheet " + Values.quote(source.details().sheet()));
  }

  public @Nullable RecordPath path() {
    return path;
  }

  /** A record passes each place once, so it has a place's mark on arriving only in a replay. */
  public @Nullable Long markOf(String name) {
    for (RecordPath mark = path; mark != null; mark = mark.earlier()) {
      if (mark.name().equals(name)) {
        return mark.value();
      }
    }
    return null;
  }

  /** A mark that it has already stays as it is. */
  public Origin marked(String name, long value) {
    return markOf(name) != null
        ? this
        : new Origin(source, row, asRead, new RecordPath(name, value, path), matches);
  }

  /** Hides a mark that it has already. */
  public Origin markedAnew(String name, long value) {
    return Long.valueOf(value).equals(markOf(name))
        ? this
        : new Origin(source, row, asRead, new RecordPath(name, value, path), matches);
  }

  /** With only the start of its long cells, from which it cannot be replayed. */
  public Origin shortenedTo(@Nullable Object[] cells) {
    return new Origin(source, row, cells, path, matches).marked(SHORTENED, 0);
  }

  public boolean isShortened() {
    return markOf(SHORTENED) != null;
  }

  /** The records that joins have added to it, each with the values that it gave. */
  public List<Origin> matches() {
    return matches;
  }

  public Origin joinedTo(Origin match) {
    return new Origin(
        source,
        row,
        asRead,
        path,
        matches.isEmpty()
            ? List.of(match)
            : Stream.concat(matches.stream(), Stream.of(match)).toList());
  }

  /** A fault's message, with the place of its value if a join took that from another record. */
  public String messageOf(Fault fault) {
    // A check's message is the user's own.
    if (matches.isEmpty() || fault.code() == ErrorCode.REJECTED) {
      return fault.message();
    }
    return Stream.of(true, false)
        .flatMap(
            byField ->
                Stream.concat(Stream.of(this), matches.stream())
                    .filter(origin -> origin.holds(fault, byField)))
        .findFirst()
        .filter(matches::contains)
        .map(
            match ->
                "%s The value is not in this record, but in its match at %s."
                    .formatted(fault.message(), match.describe()))
        .orElse(fault.message());
  }

  /** A map may have renamed the field since, and then only the text tells. */
  private boolean holds(Fault fault, boolean byField) {
    return IntStream.range(0, asRead.length)
        .filter(
            column ->
                byField
                    ? source.columnIds().get(column).equalsIgnoreCase(fault.field())
                    : fault.value() != null)
        .anyMatch(column -> Objects.equals(Values.textOrNull(asRead[column]), fault.value()));
  }

  /** For a bad record that has gone past a condition, which it might not have met. */
  public Origin unchecked() {
    return marked(UNCHECKED, 0);
  }

  public boolean isUnchecked() {
    return markOf(UNCHECKED) != null;
  }

  /** Without the marks that came after that one. */
  public Origin asItWasAt(String name) {
    for (RecordPath mark = path; mark != null; mark = mark.earlier()) {
      if (mark.name().equals(name)) {
        return new Origin(source, row, asRead, mark, matches);
      }
    }
    return this;
  }
}
