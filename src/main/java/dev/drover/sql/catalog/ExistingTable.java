package dev.drover.sql.catalog;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Reads the fields and keys of a table or view that Drover did not make. */
public final class ExistingTable {
  private ExistingTable() {}

  /** The name is {@code table} or {@code schema.table}, spelt as the database has it. */
  public static SqlTable describe(Database database, String name) {
    int dot = name.indexOf('.');
    return database.transact(
        session ->
            describe(
                session,
                database,
                new SystemCatalog.Name(
                    dot < 0 ? SystemCatalog.of(session).schemaOf(name) : name.substring(0, dot),
                    name.substring(dot + 1))));
  }

  static SqlTable describe(Session session, Database database, SystemCatalog.Name name)
      throws SQLException {
    SystemCatalog catalog = SystemCatalog.of(session);
    Dialect dialect = database.dialect();
    List<SqlColumn> columns = identified(catalog.columns(name), dialect);
    if (columns.isEmpty()) {
      throw new DroverException(
          ErrorCode.TABLE_NOT_FOUND,
          "There is no table or view %s in %s, or its user may not see it. Check the spelling, upper and lower case included."
              .formatted(Values.quote(name.table()), database.label()));
    }
    DatabaseMetaData metadata = session.connection().getMetaData();
    String outer = dialect == Dialect.POSTGRESQL ? null : name.schema();
    String inner = dialect == Dialect.POSTGRESQL ? name.schema() : null;
    List<String> names = columns.stream().map(column -> column.field().name()).toList();
    List<Integer> key =
        keys(metadata.getPrimaryKeys(outer, inner, name.table()), true, names).stream()
            .findFirst()
            .orElse(List.of());
    return new SqlTable(
        database,
        name.schema(),
        name.table(),
        columns,
        key,
        key,
        keys(metadata.getIndexInfo(outer, inner, name.table(), true, true), false, names),
        null,
        false,
        catalog.isPlain(name),
        catalog.writeProblem(name),
        true);
  }

  /** Binary columns are numbered last, since stored journals name the others as FIELD&lt;n&gt;. */
  private static List<SqlColumn> identified(List<SystemCatalog.Column> found, Dialect dialect) {
    List<SqlColumn> columns = new ArrayList<>();
    found.forEach(column -> columns.add(named(column, "", dialect)));
    Set<String> taken = new HashSet<>();
    for (int position :
        IntStream.range(0, columns.size())
            .boxed()
            .sorted(Comparator.comparing(position -> columns.get(position).isBinary()))
            .toList()) {
      SystemCatalog.Column column = found.get(position);
      columns.set(
          position,
          named(column, Identifiers.fromText(column.field().name(), taken.size(), taken), dialect));
    }
    return columns;
  }

  private static SqlColumn named(SystemCatalog.Column column, String id, Dialect dialect) {
    Field field = column.field();
    return new SqlColumn(
        dialect.quote(field.name()),
        new Field(
            id,
            field.name(),
            field.type(),
            field.length(),
            field.decimals(),
            field.required(),
            false),
        column.filling(),
        column.type(),
        column.stamped());
  }

  /** Those over expressions, or over some rows only, are left to the database. */
  private static List<List<Integer>> keys(ResultSet parts, boolean primary, List<String> names)
      throws SQLException {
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
    return keys.values().stream()
        .map(key -> List.copyOf(key.values()))
        .filter(key -> !key.contains(-1))
        .toList();
  }
}
