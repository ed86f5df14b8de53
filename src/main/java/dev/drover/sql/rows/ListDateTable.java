package dev.drover.sql.rows;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.row.ListDate;
import dev.drover.record.row.Period;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps list dates beside the table that they are about, so that they are committed, shared and
 * backed up with its rows.
 */
public record ListDateTable(Session session, SqlTable table) implements ListDateStore {
  private static final String NAME = "_drover_list_date";

  /** Creates it where it is missing. It commits. */
  public void ensure() throws SQLException {
    if (exists()) {
      return;
    }
    String create =
        "CREATE TABLE %s (table_name VARCHAR(128) NOT NULL, scope_digest VARCHAR(64) NOT NULL, list_date BIGINT NOT NULL, scope TEXT NOT NULL, serial_number BIGINT NOT NULL, last_write BIGINT NOT NULL, had_rows BOOLEAN NOT NULL, field_ids TEXT, PRIMARY KEY (table_name, scope_digest, list_date))%s"
            .formatted(
                sql(),
                table.dialect() == Dialect.MARIADB
                    ? " ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin"
                    : "");
    try {
      session.update(create);
      session.commit();
    } catch (SQLException e) {
      if (table.dialect().isPassing(e)) {
        throw e;
      }
      session.rollback();
      // Another run may have made it meanwhile.
      if (!exists()) {
        throw new DroverException(
            ErrorCode.TARGET_UNSUITABLE,
            "A snapshot keeps its dates in %s, which could not be created: %s. Have the owner of the database run this, and grant read and write access to the table: %s"
                .formatted(NAME, table.dialect().explain(e), create),
            e);
      }
    }
  }

  private boolean exists() throws SQLException {
    return table.database().isRepository()
        || session.number(
                "SELECT COUNT(*) FROM information_schema.tables WHERE table_name = ? AND table_schema = COALESCE(?, %s)"
                    .formatted(
                        table.dialect() == Dialect.POSTGRESQL ? "current_schema()" : "SCHEMA()"),
                NAME,
                table.schema())
            > 0;
  }

  @Override
  public List<ListDate> read(@Nullable String scope) throws SQLException {
    return scope == null
        ? select("1 = 1")
        : select("scope_digest = ?", DigestUtils.sha256Hex(scope));
  }

  @Override
  public List<ListDate> within(Period period) throws SQLException {
    return select("list_date > ? AND list_date < ?", period.start(), period.end());
  }

  private List<ListDate> select(String condition, Object... arguments) throws SQLException {
    return !exists()
        ? List.of()
        : session.list(
            "SELECT scope, list_date, serial_number, last_write, had_rows, COALESCE(field_ids, '') FROM %s WHERE table_name = ? AND %s ORDER BY list_date"
                .formatted(sql(), condition),
            row ->
                new ListDate(
                    row.getString(1),
                    row.getLong(2),
                    row.getLong(3),
                    row.getLong(4),
                    row.getBoolean(5),
                    row.getString(6)),
            Stream.concat(Stream.of(table.name()), Stream.of(arguments)).toArray());
  }

  @Override
  public long lastWrite() throws SQLException {
    return !exists()
        ? 0
        : session.number(
            "SELECT COALESCE(MAX(last_write), 0) FROM " + sql() + " WHERE table_name = ?",
            table.name());
  }

  @Override
  public void add(ListDate date) throws SQLException {
    session.update(
        "INSERT INTO %s (table_name, scope_digest, list_date, scope, serial_number, last_write, had_rows, field_ids) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            .formatted(sql()),
        table.name(),
        DigestUtils.sha256Hex(date.scope()),
        date.date(),
        date.scope(),
        date.serial(),
        date.lastWrite(),
        date.hadRows(),
        date.fields());
  }

  @Override
  public void remove(ListDate date) throws SQLException {
    session.update(
        "DELETE FROM " + sql() + " WHERE table_name = ? AND scope_digest = ? AND list_date = ?",
        table.name(),
        DigestUtils.sha256Hex(date.scope()),
        date.date());
  }

  public void removeAll() throws SQLException {
    session.update("DELETE FROM " + sql() + " WHERE table_name = ?", table.name());
  }

  private String sql() {
    return (table.schema() == null ? "" : table.dialect().quote(table.schema()) + ".") + NAME;
  }
}
