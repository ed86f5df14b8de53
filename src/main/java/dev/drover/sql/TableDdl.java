package dev.drover.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Identifiers;
import dev.drover.record.PeriodFields;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Creates, alters and drops the tables that Drover makes. Each statement commits. */
public final class TableDdl {
  /** The collation that tells apart case, accents and trailing spaces. */
  private static final String MARIADB_OPTIONS =
      " ENGINE=InnoDB ROW_FORMAT=DYNAMIC DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin";

  private record Index(String name, boolean unique, String columns) {}

  private final Session session;
  private final TableLayout layout;
  private final SqlTable table;
  private final boolean mariadb;

  public TableDdl(Session session, Database database, TableLayout layout) {
    this.session = session;
    this.layout = layout;
    this.table = layout.in(database);
    this.mariadb = database.dialect() == Dialect.MARIADB;
  }

  public boolean exists() throws SQLException {
    return session.number(
            "SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = SCHEMA() AND"
                + " table_name = ?",
            Identifiers.fold(layout.id()))
        > 0;
  }

  public void create() throws SQLException {
    List<String> parts = new ArrayList<>(columns(layout).values());
    if (layout.key().isEmpty() || layout.period() != null) {
      parts.add(SqlTable.ROW_NUMBER + " BIGINT INVISIBLE NOT NULL AUTO_INCREMENT PRIMARY KEY");
    } else {
      parts.add("PRIMARY KEY (" + table.names(layout.key()) + ")");
    }
    session.update(
        "CREATE TABLE "
            + table.sql()
            + " ("
            + String.join(", ", parts)
            + ")"
            + (mariadb ? MARIADB_OPTIONS : ""));
    for (Index index : indexes(layout)) {
      add(index);
    }
  }

  /** Takes the table from an earlier layout, all of whose fields this one has. */
  public void alterFrom(TableLayout earlier) throws SQLException {
    Map<String, String> before = columns(earlier);
    Map<String, String> after = columns(layout);
    List<String> clauses = new ArrayList<>();
    String place = " FIRST";
    for (Map.Entry<String, String> column : after.entrySet()) {
      if (!before.containsKey(column.getKey())) {
        clauses.add("ADD COLUMN IF NOT EXISTS " + column.getValue() + (mariadb ? place : ""));
      } else if (mariadb) {
        clauses.add("MODIFY COLUMN " + column.getValue() + place);
      } else if (!column.getValue().equalsIgnoreCase(before.get(column.getKey()))) {
        clauses.add("ALTER COLUMN " + column.getValue());
      }
      place = " AFTER " + table.dialect().quote(column.getKey());
    }
    List<Index> added =
        indexes(layout).stream()
            .filter(
                index -> indexes(earlier).stream().noneMatch(old -> old.name.equals(index.name)))
            .toList();
    for (Index index : indexes(earlier)) {
      if (indexes(layout).stream().noneMatch(kept -> kept.name.equals(index.name))) {
        clauses.add(
            0, (mariadb ? "DROP INDEX IF EXISTS " : "DROP CONSTRAINT IF EXISTS ") + index.name);
      }
    }
    if (mariadb) {
      // One statement, so that a unique key that the rows break leaves everything as it was.
      added.forEach(
          index ->
              clauses.add("ADD UNIQUE IF NOT EXISTS %s (%s)".formatted(index.name, index.columns)));
      if (!List.copyOf(before.values()).equals(List.copyOf(after.values()))
          || !indexes(layout).equals(indexes(earlier))) {
        session.update("ALTER TABLE " + table.sql() + " " + String.join(", ", clauses));
      }
    } else {
      for (String clause : clauses) {
        session.update("ALTER TABLE " + table.sql() + " " + clause);
      }
      for (Index index : added) {
        add(index);
      }
    }
  }

  /**
   * Whether two stored rows have the same values, none of them null, in these fields at one time.
   */
  public boolean repeats(List<Integer> positions) throws SQLException {
    String filled =
        positions.stream()
            .map(position -> table.column(position) + " IS NOT NULL")
            .collect(joining(" AND "));
    PeriodFields period = table.period();
    if (period != null) {
      String clash =
          positions.stream()
              .map(position -> "a.%1$s = b.%1$s".formatted(table.column(position)))
              .collect(joining(" AND "));
      String order = "(%1$s.%3$s IS NULL OR %2$s.%4$s IS NULL OR %1$s.%3$s < %2$s.%4$s)";
      String start = table.column(period.start());
      String end = table.column(period.end());
      return !session
          .list(
              "SELECT 1 FROM %1$s a JOIN %1$s b ON %2$s WHERE a.%3$s < b.%3$s AND %4$s AND %5$s LIMIT 1"
                  .formatted(
                      table.sql(),
                      clash,
                      SqlTable.ROW_NUMBER,
                      order.formatted("a", "b", start, end),
                      order.formatted("b", "a", start, end)),
              row -> 1)
          .isEmpty();
    }
    return !session
        .list(
            "SELECT 1 FROM %s WHERE %s GROUP BY %s HAVING COUNT(*) > 1 LIMIT 1"
                .formatted(table.sql(), filled, table.names(positions)),
            row -> 1)
        .isEmpty();
  }

  public void drop() throws SQLException {
    session.update("DROP TABLE IF EXISTS " + table.sql());
  }

  /** An index for a consumer that matches on other fields than the table's key. */
  public void indexForMatching(List<Integer> positions) throws SQLException {
    if (!mariadb
        && positions.stream()
            .anyMatch(
                position ->
                    layout.fields().get(position).type()
                        == FieldType.TEXT)) { // H2 cannot index a CLOB.
      return;
    }
    // Prefixes keep the index valid when its columns are widened later.
    int room = TableLayout.MOST_KEY_BYTES / 4 / Math.max(4, positions.size()) - 8;
    String columns =
        positions.stream()
            .map(
                position -> {
                  Field field = layout.fields().get(position);
                  boolean needsPrefix =
                      mariadb
                          && field.type().isText()
                          && (field.length() == Field.UNLIMITED
                              || field.length() > room
                              || layout.longText().contains(position));
                  return table.column(position)
                      + (needsPrefix
                          ? "("
                              + (field.length() == Field.UNLIMITED
                                  ? room
                                  : Math.min(room, field.length()))
                              + ")"
                          : "");
                })
            .collect(joining(", "));
    add(new Index(name("match", layout, positions), false, columns));
  }

  private void add(Index index) throws SQLException {
    session.update(
        (index.unique
                ? "ALTER TABLE %2$s ADD "
                    + (mariadb
                        ? "UNIQUE IF NOT EXISTS %1$s"
                        : "CONSTRAINT IF NOT EXISTS %1$s UNIQUE")
                    + " (%3$s)"
                : "CREATE INDEX IF NOT EXISTS %s ON %s (%s)")
            .formatted(index.name, table.sql(), index.columns));
  }

  private List<Index> indexes(TableLayout of) {
    SqlTable shape = of.in(table.database());
    List<Index> indexes = new ArrayList<>();
    if (of.period() != null) {
      indexes.add(
          new Index(name("version", of, List.of()), true, shape.names(shape.identity(of.key()))));
    }
    if (of.parent() >= 0) {
      indexes.add(new Index(name("parent", of, List.of()), false, shape.column(of.parent())));
    }
    // The versions of one element repeat its values, so there the consumer keeps the rule.
    of.unique()
        .forEach(
            positions ->
                indexes.add(
                    new Index(
                        name("unique", of, positions),
                        of.period() == null,
                        shape.names(positions))));
    return indexes;
  }

  /** H2 wants an index's name to be unique in the database, and MariaDB wants it short. */
  private static String name(String purpose, TableLayout of, List<Integer> positions) {
    String subject =
        of.id()
            + positions.stream()
                .map(position -> "," + of.fields().get(position).id())
                .collect(joining());
    return purpose
        + "_"
        + UUID.nameUUIDFromBytes(Identifiers.fold(subject).getBytes(UTF_8))
            .toString()
            .replace("-", "");
  }

  private Map<String, String> columns(TableLayout of) {
    Set<Integer> longText = of.longText();
    Map<String, String> columns = new LinkedHashMap<>();
    for (Field field : of.fields()) {
      String type = type(field, longText.contains(columns.size()));
      columns.put(
          Identifiers.fold(field.id()),
          table.dialect().quote(field.id())
              + " "
              + type
              + (field.required() ? " NOT NULL" : " NULL"));
    }
    return columns;
  }

  private String type(Field field, boolean longText) {
    return switch (field.type()) {
      // H2 counts UTF-16 units, so there the length is Drover's to check. It holds a
      // page of VARCHARs in memory whole, however long they are.
      case STRING, TEXT, UNTYPED ->
          !mariadb
              ? (field.type() == FieldType.TEXT ? "CLOB" : "VARCHAR")
              : longText ? "LONGTEXT" : "VARCHAR(" + field.length() + ")";
      case INTEGER -> "BIGINT";
      case REAL -> "DECIMAL(%d, %d)".formatted(field.columnDigits(), field.columnDecimals());
      case DATE -> "DATE";
      case DATETIME -> "DATETIME(6)";
      case BOOLEAN -> "BOOLEAN";
    };
  }
}
