package dev.drover.sql.catalog;

import dev.drover.record.Values;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads the fields and keys of a table or view that Drover did not make. */
public final class ExistingTable {
  private ExistingTable() {}

  /** The name is {@code table} or {@code schema.table}, spelt as the database has it. */
  public static SqlTable describe(Database database, String name) {
    return database.transact(session -> find(session, database, name)).requireExisting().asTable();
  }

  static SqlTable describe(Session session, Database database, SystemCatalog.Name name)
      throws SQLException {
    return find(session, database, name).requireExisting().asTable();
  }

  /** The table need not exist. */
  public static FoundTable find(Session session, Database database, String name)
      throws SQLException {
    int dot = name.indexOf('.');
    return find(
        session,
        database,
        new SystemCatalog.Name(
            dot < 0 ? SystemCatalog.of(session).schemaOf(name) : name.substring(0, dot),
            name.substring(dot + 1)));
  }

  public static FoundTable again(Session session, FoundTable seen) throws SQLException {
    return find(session, seen.database(), new SystemCatalog.Name(seen.schema(), seen.name()));
  }

  static FoundTable find(Session session, Database database, SystemCatalog.Name name)
      throws SQLException {
    SystemCatalog catalog = SystemCatalog.of(session);
    List<FoundColumn> columns = catalog.columns(name);
    if (columns.isEmpty()) {
      return new FoundTable(
          database,
          name.schema(),
          name.table(),
          columns,
          List.of(),
          Map.of(),
          catalog.seesTriggers(name),
          catalog.hasSchema(name.schema())
              ? null
              : "There is no schema %s in %s to create %s in. Create it, or correct the name."
                  .formatted(
                      Values.quote(name.schema()), database.label(), Values.quote(name.table())));
    }
    DatabaseMetaData metadata = session.connection().getMetaData();
    String outer = database.dialect() == Dialect.POSTGRESQL ? null : name.schema();
    String inner = database.dialect() == Dialect.POSTGRESQL ? name.schema() : null;
    List<String> names = columns.stream().map(FoundColumn::name).toList();
    return new FoundTable(
        database,
        name.schema(),
        name.table(),
        columns,
        keys(metadata.getPrimaryKeys(outer, inner, name.table()), true, names).values().stream()
            .findFirst()
            .orElse(List.of()),
        catalog instanceof PostgresCatalog postgres
            ? postgres.uniqueKeys(name, names)
            : keys(metadata.getIndexInfo(outer, inner, name.table(), true, true), false, names),
        catalog.isPlain(name),
        catalog.writeProblem(name));
  }

  /** Those over expressions, or over some rows only, are left to the database. */
  private static Map<String, List<Integer>> keys(
      ResultSet parts, boolean primary, List<String> names) throws SQLException {
    Map<String, SortedMap<Integer, Integer>> keys = new LinkedHashMap<>();
    try (parts) {
      while (parts.next()) {
        if (primary || parts.getString("FILTER_CONDITION") == null) {
          keys.computeIfAbsent(
                  parts.getString(primary ? "TABLE_NAME" : "INDEX_NAME"), index -> new TreeMap<>())
              .put(
                  parts.getInt(primary ? "KEY_SEQ" : "ORDINAL_POSITION"),
                  names.indexOf(parts.getString("COLUMN_NAME")));
        }
      }
    }
    Map<String, List<Integer>> whole = new LinkedHashMap<>();
    keys.forEach((index, key) -> whole.put(index, List.copyOf(key.values())));
    whole.values().removeIf(key -> key.contains(-1));
    return whole;
  }
}
