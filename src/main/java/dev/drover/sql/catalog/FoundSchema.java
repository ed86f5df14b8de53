package dev.drover.sql.catalog;

import dev.drover.sql.Session;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What a connection's own schema holds: on PostgreSQL the first of its search path.
 *
 * @param kinds of each table, view or sequence, by name. Drover's own and partitions are left out
 * @param parents for each table, those of this schema that its foreign keys refer to
 */
public record FoundSchema(
    String name, SortedMap<String, String> kinds, Map<String, Set<String>> parents) {
  public static final String TABLE = "table";

  private static final String POSTGRES_TABLES =
      """
      SELECT relname, CASE relkind WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized view' WHEN 'f' THEN 'foreign table' ELSE 'table' END
      FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
      WHERE nspname = ? AND relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition
      """;

  private static final String MARIADB_TABLES =
      """
      SELECT table_name, CASE table_type WHEN 'VIEW' THEN 'view' WHEN 'SEQUENCE' THEN 'sequence' ELSE 'table' END
      FROM information_schema.tables WHERE table_schema = ?
      """;

  private static final String POSTGRES_PARENTS =
      """
      SELECT c.relname, p.relname FROM pg_constraint k JOIN pg_class c ON c.oid = conrelid JOIN pg_class p ON p.oid = confrelid
        JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE contype = 'f' AND nspname = ? AND p.relnamespace = n.oid
      """;

  private static final String MARIADB_PARENTS =
      """
      SELECT table_name, referenced_table_name FROM information_schema.key_column_usage
      WHERE table_schema = ? AND referenced_table_schema = table_schema
      """;

  public static FoundSchema read(Session session) throws SQLException {
    boolean isPostgres = session.dialect() == Dialect.POSTGRESQL;
    // No table has the empty name.
    Object[] name = {SystemCatalog.of(session).schemaOf("")};
    SortedMap<String, String> kinds = new TreeMap<>();
    session.forEach(
        isPostgres ? POSTGRES_TABLES : MARIADB_TABLES,
        name,
        row -> kinds.put(row.getString(1), row.getString(2)));
    kinds.keySet().removeIf(table -> table.startsWith("_drover_"));
    Map<String, Set<String>> parents = new HashMap<>();
    session.forEach(
        isPostgres ? POSTGRES_PARENTS : MARIADB_PARENTS,
        name,
        row ->
            parents
                .computeIfAbsent(row.getString(1), child -> new HashSet<>())
                .add(row.getString(2)));
    return new FoundSchema((String) name[0], kinds, parents);
  }

  /** How a definition names one of its tables. */
  public String nameOf(String table) {
    return table.contains(".") ? name + "." + table : table;
  }

  /**
   * Whether other tables inherit from it. Their rows are read with its own, and outside its keys.
   */
  public static boolean hasHeirs(Session session, FoundTable table) throws SQLException {
    return session.dialect() == Dialect.POSTGRESQL
        && session.number(
                "SELECT COUNT(*) FROM pg_inherits JOIN pg_class c ON c.oid = inhrelid WHERE"
                    + " inhparent = CAST(? AS regclass) AND NOT relispartition",
                table.sql())
            > 0;
  }

  /** The columns that MariaDB declares as JSON, which it keeps as text with a check. */
  public static Set<String> checkedAsJson(Session session, FoundTable table) throws SQLException {
    if (!session.connection().getMetaData().getDatabaseProductName().equals("MariaDB")) {
      return Set.of();
    }
    List<String> checks =
        session.list(
            "SELECT check_clause FROM information_schema.check_constraints WHERE constraint_schema"
                + " = ? AND table_name = ?",
            row -> row.getString(1),
            table.schema(),
            table.name());
    return table.columns().stream()
        .map(FoundColumn::name)
        .filter(column -> checks.contains("json_valid(" + session.dialect().quote(column) + ")"))
        .collect(Collectors.toSet());
  }
}
