package dev.drover.sql.ddl;

import static java.util.stream.Collectors.joining;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.row.PeriodFields;
import dev.drover.sql.Database;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The SQL shape of a table that Drover makes. It is worked out by MariaDB's limits on either
 * database, so that a definition that works on one works on the other.
 */
public record TableLayout(
    String id,
    Fields fields,
    List<Integer> key,
    List<List<Integer>> unique,
    int parent,
    @Nullable PeriodFields period) {
  private static final int MOST_COLUMNS = 1016;
  private static final int MOST_INDEXES = 60;
  public static final int MOST_KEY_BYTES = 3072;
  private static final int MOST_KEY_PARTS = 32;
  private static final int MOST_ROW_BYTES = 65_535;

  /** What InnoDB keeps of a row on its page, less the row's header and system columns. */
  private static final int MOST_PAGE_BYTES = 8126 - 32;

  /** A column of over 255 bytes can leave the page, except for this much. */
  private static final int OFF_PAGE_BYTES = 42;

  private static final int MOST_ON_PAGE_CHARACTERS = 63;
  private static final int LONG_TEXT_ROW_BYTES = 12;
  static final int MOST_VARCHAR = 16_000;

  public SqlTable in(Database database) {
    Dialect dialect = database.dialect();
    return new SqlTable(
        database,
        null,
        Identifiers.fold(id),
        fields.list().stream().map(field -> SqlColumn.own(dialect, field)).toList(),
        key,
        List.of(),
        unique,
        period,
        true,
        true,
        true,
        null,
        true);
  }

  /** Why MariaDB could not index these fields. */
  public Optional<String> keyProblem(List<Integer> positions) {
    List<Field> parts = positions.stream().map(fields::get).toList();
    long bytes = parts.stream().mapToLong(TableLayout::bytes).sum();
    if (parts.stream().anyMatch(field -> field.type() == FieldType.TEXT)) {
      return Optional.of("A text field cannot be part of a key. Make it a string with a length.");
    } else if (parts.size() > MOST_KEY_PARTS) {
      return Optional.of("A key has at most " + MOST_KEY_PARTS + " fields.");
    } else if (bytes > MOST_KEY_BYTES) {
      String strings =
          parts.stream()
              .filter(field -> field.type() == FieldType.STRING)
              .map(Field::id)
              .collect(joining(", "));
      return Optional.of(
          "This key is too wide: %d bytes, and MariaDB allows %d, at 4 a character. Shorten the length of %s by %d characters in all."
              .formatted(bytes, MOST_KEY_BYTES, strings, (bytes - MOST_KEY_BYTES + 3) / 4));
    }
    return Optional.empty();
  }

  /** Why MariaDB could not hold a row. */
  public Optional<String> rowProblem() {
    if (fields.size() > MOST_COLUMNS || unique.size() > MOST_INDEXES) {
      return Optional.of(
          "MariaDB allows %d fields and %d unique keys in a table. Remove some, or split the table."
              .formatted(MOST_COLUMNS, MOST_INDEXES));
    }
    return fits(longText())
        ? Optional.empty()
        : Optional.of(
            "A row of these fields is too wide for MariaDB, which holds about 190 strings. Shorten"
                + " some strings to a length under 10, remove fields, or split the table.");
  }

  /** The fields stored as long text: the widest strings outside any index, until a row fits. */
  Set<Integer> longText() {
    Set<Integer> chosen = new HashSet<>();
    Set<Integer> indexed = new HashSet<>(key);
    unique.forEach(indexed::addAll);
    indexed.add(parent);
    List<Integer> widestFirst =
        IntStream.range(0, Math.min(fields.size(), MOST_COLUMNS))
            .boxed()
            .filter(position -> fields.get(position).type().isText() && !indexed.contains(position))
            .sorted(Comparator.comparingLong(position -> -bytes(fields.get(position))))
            .toList();
    for (int position : widestFirst) {
      long bytes = bytes(fields.get(position));
      if (bytes > 4L * MOST_VARCHAR || (bytes > OFF_PAGE_BYTES && !fits(chosen))) {
        chosen.add(position);
      }
    }
    return chosen;
  }

  private boolean fits(Set<Integer> longText) {
    long row = fields.size() / 8L + 1 + Long.BYTES;
    long page = row;
    for (int position = 0; position < fields.size(); position++) {
      Field field = fields.get(position);
      boolean isLong = longText.contains(position);
      boolean leavesPage =
          isLong
              || (field.type().isText()
                  && field.length() > MOST_ON_PAGE_CHARACTERS
                  && !key.contains(position));
      long inline = bytes(field) + (field.type().isText() ? 2 : 0);
      row += isLong ? LONG_TEXT_ROW_BYTES : inline;
      page += leavesPage ? OFF_PAGE_BYTES : inline;
    }
    return row <= MOST_ROW_BYTES && page <= MOST_PAGE_BYTES;
  }

  private static long bytes(Field field) {
    return switch (field.type()) {
      case STRING -> 4L * field.length();
      case TEXT, UNTYPED -> Integer.MAX_VALUE;
      case INTEGER, DATETIME -> 8;
      case REAL ->
          packed(field.columnDigits() - field.columnDecimals()) + packed(field.columnDecimals());
      case DATE -> 3;
      case BOOLEAN -> 1;
    };
  }

  /** MariaDB packs nine digits into four bytes. */
  private static int packed(int digits) {
    return digits / 9 * 4 + (digits % 9 + 1) / 2;
  }
}
