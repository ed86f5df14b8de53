package dev.drover.step.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.drover.record.Fault;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.record.row.Key;
import dev.drover.sql.Condition;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a load answers for: those with these values at these positions, and in the ranges.
 */
public record Scope(List<Integer> positions, Key values, List<Range> ranges) {
  public static final Scope ALL = new Scope(List.of(), Key.EMPTY, List.of());

  /**
   * It includes its first bound and not its second. One of them may be missing. Null is outside.
   */
  public record Range(int position, @Nullable Object from, @Nullable Object before) {
    public boolean includes(@Nullable Object[] row) {
      Object value = row[position];
      return value != null
          && !(value instanceof Fault)
          && (from == null || Values.compare(value, from) >= 0)
          && (before == null || Values.compare(value, before) < 0);
    }

    public String describe() {
      return Stream.of(
              from == null ? "" : "from " + Values.quote(from),
              before == null ? "" : "before " + Values.quote(before))
          .filter(side -> !side.isEmpty())
          .collect(joining(" and "));
    }

    private Condition in(SqlTable table) {
      return side(table, ">=", from).and(side(table, "<", before));
    }

    /**
     * The bound is not rounded to the column. Texts go by code point, as records do: a collation
     * would delete rows whose records are rejected.
     */
    private Condition side(SqlTable table, String operator, @Nullable Object bound) {
      if (bound == null) {
        return Condition.ALWAYS;
      }
      SqlColumn column = table.columns().get(position);
      boolean isText = column.field().type().isText();
      String form =
          !isText
              ? "%s %s " + column.type().placeholder()
              : switch (table.dialect()) {
                case H2 -> "STRINGTOUTF8(%s) %s STRINGTOUTF8(?)";
                case MARIADB -> "CAST(CONVERT(%s USING utf8mb4) AS BINARY) %s CAST(? AS BINARY)";
                case POSTGRESQL -> "CAST(%s AS text) COLLATE \"C\" %s ?";
              };
      return new Condition(
          form.formatted(
              isText ? column.type().selected(column.sql()) : column.type().compared(column.sql()),
              operator),
          List.of(bound),
          row -> includes(row) ? 1 : -1);
    }
  }

  public boolean includes(@Nullable Object[] row) {
    return hasValues(row) && rangeMissedBy(row) == null;
  }

  public boolean hasValues(@Nullable Object[] row) {
    return positions.isEmpty() || Key.of(row, positions).equals(values);
  }

  public @Nullable Range rangeMissedBy(@Nullable Object[] row) {
    for (Range range : ranges) {
      if (!range.includes(row)) {
        return range;
      }
    }
    return null;
  }

  /** The positions that it depends on. */
  public List<Integer> fields() {
    return Stream.concat(positions.stream(), ranges.stream().map(Range::position)).toList();
  }

  public Condition in(SqlTable table) {
    return ranges.stream()
        .map(range -> range.in(table))
        .reduce(Condition.same(table, positions, values), Condition::and);
  }

  /**
   * A line of text for each field, which stays the same when that is moved or widened. List dates
   * are stored under these, so their form never changes.
   */
  public List<String> lines(Fields fields) {
    Function<Integer, String> name = position -> Identifiers.fold(fields.get(position).id());
    return Stream.concat(
            IntStream.range(0, positions.size())
                .mapToObj(
                    part -> name.apply(positions.get(part)) + " = " + text(values.values()[part])),
            ranges.stream()
                .map(
                    range ->
                        "%s from %s before %s"
                            .formatted(
                                name.apply(range.position), text(range.from), text(range.before))))
        .sorted()
        .toList();
  }

  private static String text(@Nullable Object value) {
    if (value == null) {
      return "null";
    }
    String text =
        value instanceof BigDecimal number
            ? number.stripTrailingZeros().toPlainString()
            : Values.text(value instanceof LocalDate day ? day.atStartOfDay() : value);
    return "'" + URLEncoder.encode(text, UTF_8) + "'";
  }

  /** The scope that has these {@link #lines}. Empty if its fields are gone, or have other types. */
  public static Optional<Scope> parse(List<String> lines, Fields fields) {
    List<Integer> positions = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    List<Range> ranges = new ArrayList<>();
    for (String line : lines) {
      List<String> words = List.of(line.split(" ", -1));
      int position = fields.indexOf(words.get(0));
      if (position < 0) {
        return Optional.empty();
      }
      FieldType type = fields.get(position).type();
      try {
        if (words.get(1).equals("=")) {
          positions.add(position);
          values.add(value(words.get(2), type));
        } else {
          ranges.add(new Range(position, value(words.get(2), type), value(words.get(4), type)));
        }
      } catch (NumberFormatException | ArithmeticException | DateTimeException ofOtherType) {
        return Optional.empty();
      }
    }
    return Optional.of(new Scope(positions, new Key(values.toArray()), ranges));
  }

  private static @Nullable Object value(String word, FieldType type) {
    if (word.equals("null")) {
      return null;
    }
    String text = URLDecoder.decode(word.substring(1, word.length() - 1), UTF_8);
    return switch (type) {
      case INTEGER -> new BigDecimal(text).longValueExact();
      case REAL -> new BigDecimal(text);
      case DATE -> LocalDateTime.parse(text).toLocalDate();
      case DATETIME -> LocalDateTime.parse(text);
      case BOOLEAN -> Boolean.valueOf(text);
      case STRING, TEXT, UNTYPED -> text;
    };
  }
}
