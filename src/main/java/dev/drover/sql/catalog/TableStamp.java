package dev.drover.sql.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.Optional;

/**
 * What a server tells of whether a table is still the one that was seen before.
 *
 * @param id differs only for another table. Empty on MariaDB and MySQL, which have no such thing
 * @param storage differs for another table, but also after maintenance that rebuilds this one
 * @param isSure false if another table could have this very stamp
 */
public record TableStamp(String id, String storage, boolean isSure, boolean isView) {
  /** A partitioned table has no storage, so that of its oldest partition stands in. */
  private static final String ON_POSTGRESQL =
      """
      SELECT oid,
        CASE WHEN relkind <> 'p' THEN relfilenode ELSE COALESCE((
          SELECT part.relfilenode FROM pg_inherits JOIN pg_class part ON part.oid = inhrelid
          WHERE inhparent = t.oid AND part.relfilenode <> 0 ORDER BY inhrelid LIMIT 1), 0) END,
        relkind = 'v'
      FROM pg_class t WHERE oid = to_regclass(?)
      """;

  /** Empty if there is no such table. */
  public static Optional<TableStamp> of(Session session, SqlTable table) throws SQLException {
    return (table.dialect() == Dialect.POSTGRESQL
            ? session.list(
                ON_POSTGRESQL,
                row ->
                    new TableStamp(
                        row.getString(1), row.getString(2), row.getLong(2) != 0, row.getBoolean(3)),
                table.sql())
            // The time is in seconds, so a table that is made right now shares it with a new one.
            : session.list(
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
                table.name()))
        .stream().findFirst();
  }
}
