package dev.drover.sql.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a server tells of whether a table is still the one that was seen before.
 *
 * @param id differs only for another table. Empty on MariaDB and MySQL, which have no such thing
 * @param storage differs for another table, but also after maintenance that rebuilds this one. For
 *     a partitioned table it has a line for each partition
 * @param isSure false if another table could have this very stamp
 */
public record TableStamp(String id, String storage, boolean isSure, boolean isView) {
  /** Not by pg_partition_tree, which would lock every partition. */
  private static final String PARTITION_FILES =
      """
      WITH RECURSIVE tree (part) AS (
        SELECT ?::oid UNION ALL SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = part)
      SELECT relfilenode FROM pg_class WHERE oid = ANY (ARRAY(TABLE tree)) AND relfilenode <> 0
      """;

  /** Empty if there is no such table. */
  public static Optional<TableStamp> of(Session session, SqlTable table) throws SQLException {
    return table.dialect() == Dialect.POSTGRESQL
        ? onPostgres(session, table)
        : onMariaDb(session, table);
  }

  private static Optional<TableStamp> onPostgres(Session session, SqlTable table)
      throws SQLException {
    record Relation(String id, String file, String kind) {}
    List<Relation> found =
        session.list(
            "SELECT oid, relfilenode, relkind FROM pg_class WHERE oid = to_regclass(?)",
            row -> new Relation(row.getString(1), row.getString(2), row.getString(3)),
            table.sql());
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Relation relation = found.get(0);
    List<String> files =
        relation.kind().equals("p")
            ? session.list(PARTITION_FILES, row -> row.getString(1), relation.id())
            : List.of(relation.file());
    return Optional.of(
        new TableStamp(
            relation.id(),
            String.join("\n", files),
            !files.isEmpty() && !files.contains("0"),
            relation.kind().equals("v")));
  }

  /** The time is in seconds, so a table that is made right now shares it with a new one. */
  private static Optional<TableStamp> onMariaDb(Session session, SqlTable table)
      throws SQLException {
    return session
        .list(
            "SELECT CAST(create_time AS CHAR), create_time < NOW() - INTERVAL 1 SECOND,"
                + " table_type = 'VIEW' FROM information_schema.tables WHERE table_schema = ?"
                + " AND table_name = ?",
            row ->
                new TableStamp(
                    "",
                    requireNonNullElse(row.getString(1), ""),
                    row.getBoolean(2) && !row.getBoolean(3),
                    row.getBoolean(3)),
            table.schema(),
            table.name())
        .stream()
        .findFirst();
  }

  /** A partition that was added since is no rebuild. */
  public boolean showsRebuildSince(TableStamp earlier) {
    return !Set.of(storage.split("\n", -1)).containsAll(List.of(earlier.storage.split("\n", -1)));
  }
}
