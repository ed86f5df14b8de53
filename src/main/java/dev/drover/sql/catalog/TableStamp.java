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
  /** Empty if there is no such table. */
  public static Optional<TableStamp> of(Session session, SqlTable table) throws SQLException {
    return (table.dialect() == Dialect.POSTGRESQL
            ? session.list(
                "SELECT oid, relfilenode, relkind = 'v' FROM pg_class WHERE oid = to_regclass(?)",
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
