package dev.drover.sql.ddl;

import static java.util.stream.Collectors.joining;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes a table that Drover made from one layout to another that holds all its values. DDL cannot
 * be rolled back, so no step loses a row, and the whole can be done again from wherever it stopped.
 */
public final class TableChange {
  private final Session session;
  private final TableLayout before;
  private final TableLayout after;
  private final TableDdl from;
  private final TableDdl to;
  private final SqlTable table;

  public TableChange(Session session, Database database, TableLayout before, TableLayout after) {
    this.session = session;
    this.before = before;
    this.after = after;
    this.from = new TableDdl(session, database, before);
    this.to = new TableDdl(session, database, after);
    this.table = after.in(database);
  }

  public boolean isNeeded() {
    return !List.copyOf(from.columns().values()).equals(List.copyOf(to.columns().values()))
        || !from.indexes().equals(to.indexes())
        || !from.primaryKey().equals(to.primaryKey());
  }

  /** Differs once a change, a creation or a drop has gone too far to be forgotten. */
  public String state() throws SQLException {
    if (table.dialect() == Dialect.H2) {
      // A copy's primary key has another name.
      return session
          .list(
              "SELECT table_name, index_name FROM information_schema.indexes WHERE table_name IN"
                  + " (?, ?) ORDER BY 1, 2",
              row -> row.getString(1) + "." + row.getString(2),
              table.name(),
              wholeCopy())
          .toString();
    }
    return to.exists()
        ? session
            .list("SHOW CREATE TABLE " + table.sql(), row -> row.getString(2))
            .get(0)
            .replaceFirst(" AUTO_INCREMENT=\\d+", "")
        : "";
  }

  /** Removes what a change left that did not get so far. */
  public void abandon() throws SQLException {
    if (table.dialect() == Dialect.H2) {
      session.update("DROP TABLE IF EXISTS " + quote(partCopy()));
    }
  }

  public void apply() throws SQLException {
    if (table.dialect() == Dialect.H2) {
      rebuild();
    } else {
      alter();
    }
  }

  /**
   * H2's own ALTER copies the table for each clause, and a crash can leave it under another name.
   */
  private void rebuild() throws SQLException {
    if (!to.exists(wholeCopy())) {
      abandon();
      to.createBare(quote(partCopy()));
      List<Field> kept = kept();
      // Where no field is kept, the table is empty.
      if (!kept.isEmpty()) {
        session.update(
            "INSERT INTO %s (%s) SELECT %s FROM %s ORDER BY _ROWID_"
                .formatted(
                    quote(partCopy()),
                    kept.stream().map(field -> quote(field.id())).collect(joining(", ")),
                    kept.stream()
                        .map(field -> respelt(field).orElse(quote(field.id())))
                        .collect(joining(", ")),
                    table.sql()));
        session.commit();
      }
      session.update(
          "ALTER TABLE %s RENAME TO %s".formatted(quote(partCopy()), quote(wholeCopy())));
    }
    to.drop();
    session.update("ALTER TABLE %s RENAME TO %s".formatted(quote(wholeCopy()), table.sql()));
    to.addIndexes();
  }

  /** In place, which keeps the foreign keys, triggers and indexes that people have added. */
  private void alter() throws SQLException {
    List<String> clauses = new ArrayList<>();
    for (Field field : kept()) {
      Optional<String> text = respelt(field);
      if (text.isPresent()) {
        String column = quote(field.id());
        session.update(
            "ALTER TABLE %s MODIFY COLUMN %s VARCHAR(80)%s"
                .formatted(
                    table.sql(),
                    column,
                    before.fields().get(field.id()).required() ? " NOT NULL" : ""));
        session.update("UPDATE %s SET %s = %s".formatted(table.sql(), column, text.get()));
      }
    }
    addKeyClauses(clauses);
    Map<String, String> earlier = from.columns();
    Map<String, String> later = to.columns();
    earlier.keySet().stream()
        .filter(name -> !later.containsKey(name))
        .forEach(name -> clauses.add("DROP COLUMN IF EXISTS " + quote(name)));
    String place = " FIRST";
    for (Map.Entry<String, String> column : later.entrySet()) {
      clauses.add(
          (earlier.containsKey(column.getKey()) ? "MODIFY COLUMN " : "ADD COLUMN IF NOT EXISTS ")
              + column.getValue()
              + place);
      place = " AFTER " + quote(column.getKey());
    }
    // One statement, which happens whole or not at all.
    session.update("ALTER TABLE " + table.sql() + " " + String.join(", ", clauses));
  }

  private void addKeyClauses(List<String> clauses) throws SQLException {
    List<TableDdl.Index> added = new ArrayList<>(to.indexes());
    added.removeAll(from.indexes());
    List<TableDdl.Index> gone = new ArrayList<>(from.indexes());
    gone.removeAll(to.indexes());
    Set<String> dropped = new LinkedHashSet<>();
    Stream.concat(gone.stream(), added.stream()).forEach(index -> dropped.add(index.name()));
    if (!to.columns().values().containsAll(from.columns().values())) {
      // They may not suit the new types, and the next load that needs one makes it again.
      dropped.addAll(
          session.list(
              "SELECT index_name FROM information_schema.statistics WHERE table_schema = SCHEMA()"
                  + " AND table_name = ? AND index_name REGEXP '^match_[0-9a-f]{32}$'",
              row -> row.getString(1),
              table.name()));
    }
    dropped.forEach(name -> clauses.add("DROP INDEX IF EXISTS " + name));
    added.forEach(
        index ->
            clauses.add(
                "ADD %s %s (%s)"
                    .formatted(
                        index.unique() ? "UNIQUE" : "INDEX", index.name(), index.columns())));
    if (!from.primaryKey().equalsIgnoreCase(to.primaryKey())) {
      clauses.add("DROP PRIMARY KEY");
      clauses.add(
          to.primaryKey().equals(SqlTable.ROW_NUMBER)
              ? "ADD COLUMN IF NOT EXISTS " + TableDdl.ROW_NUMBER_COLUMN
              : "DROP COLUMN IF EXISTS " + SqlTable.ROW_NUMBER);
      clauses.add("ADD PRIMARY KEY (" + to.primaryKey() + ")");
    }
  }

  /** The new fields that take over an old one's values. The others can only be null. */
  private List<Field> kept() {
    return after.fields().list().stream()
        .filter(
            field ->
                before.fields().has(field.id())
                    && before.fields().get(field.id()).type().convertsTo(field.type()))
        .toList();
  }

  /**
   * SQL for a value's text, where the database's own differs from Drover's. It leaves a text that
   * it has made as it is.
   */
  private Optional<String> respelt(Field field) {
    return respelt(
        "CAST(%s AS VARCHAR(80))".formatted(quote(field.id())),
        before.fields().get(field.id()),
        field);
  }

  static Optional<String> respelt(String asText, Field old, Field field) {
    String text = "LOWER(" + asText + ")";
    String trimmed =
        "CASE WHEN %1$s LIKE '%%.%%' THEN TRIM(TRAILING '.' FROM TRIM(TRAILING '0' FROM %1$s)) ELSE %1$s END"
            .formatted(text);
    if (old.type().isText() && field.type() == FieldType.BOOLEAN) {
      return Optional.of("REPLACE(REPLACE(%s, 'true', '1'), 'false', '0')".formatted(text));
    } else if (!field.type().isText()) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (old.type()) {
          case BOOLEAN -> "REPLACE(REPLACE(%s, '1', 'true'), '0', 'false')".formatted(text);
          case DATETIME -> "UPPER(REPLACE(%s, ' ', 'T'))".formatted(trimmed);
          case REAL -> old.decimals() == Field.UNLIMITED ? trimmed : null;
          default -> null;
        });
  }

  private String partCopy() {
    return "_drover_copying_" + table.name();
  }

  private String wholeCopy() {
    return "_drover_copied_" + table.name();
  }

  private String quote(String name) {
    return table.dialect().quote(name);
  }
}
