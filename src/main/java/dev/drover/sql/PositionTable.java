package dev.drover.sql;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.List;

/**
 * Which transaction of a consumer was the last to commit in another database. It is updated with
 * the data.
 */
public record PositionTable(Session session, String run, long step, long epoch) {
  private static final String ROW = " WHERE run_id = ? AND step_number = ?";

  /** False if the table is not there and cannot be made. It commits. */
  public boolean ensure() throws SQLException {
    return succeeds("UPDATE _drover_position SET epoch = epoch WHERE 1 = 0")
        || succeeds(
            "CREATE TABLE _drover_position (run_id VARCHAR(36) NOT NULL, step_number INT NOT NULL,"
                + " epoch BIGINT NOT NULL, serial_number BIGINT NOT NULL, PRIMARY KEY (run_id,"
                + " step_number))"
                + (session.dialect() == Dialect.MARIADB ? " ENGINE=InnoDB" : ""))
        // Another run may have made it meanwhile.
        || succeeds("UPDATE _drover_position SET epoch = epoch WHERE 1 = 0");
  }

  private boolean succeeds(String sql) throws SQLException {
    try {
      session.update(sql);
      session.commit();
      return true;
    } catch (SQLException e) {
      if (session.dialect().isPassing(e)) {
        throw e;
      }
      session.rollback();
      return false;
    }
  }

  /**
   * For a transaction that is still to be decided. A new row would say that it was not committed.
   */
  public void requireRow() throws SQLException {
    SQLException unreadable = null;
    try {
      if (session.number("SELECT COUNT(*) FROM _drover_position" + ROW, run, step) > 0) {
        return;
      }
    } catch (SQLException e) {
      if (session.dialect().isPassing(e)) {
        throw e;
      }
      unreadable = e;
    }
    throw new DroverException(
        ErrorCode.TARGET_CHANGED,
        "The run's row in the table _drover_position is gone or cannot be read, and only that tells"
            + " whether its last transaction was committed. Put it back, or start a new run.",
        unreadable);
  }

  /** Shuts out earlier epochs, and gives the number of the last transaction. It commits. */
  public long take() throws SQLException {
    session.update(
        "UPDATE _drover_position SET epoch = ?" + ROW + " AND epoch < ?", epoch, run, step, epoch);
    List<Long> serial =
        session.list(
            "SELECT serial_number FROM _drover_position" + ROW + " FOR UPDATE",
            row -> row.getLong(1),
            run,
            step);
    if (serial.isEmpty()) {
      session.update(
          "INSERT INTO _drover_position (run_id, step_number, epoch, serial_number) VALUES (?, ?,"
              + " ?, 0)",
          run,
          step,
          epoch);
    }
    session.commit();
    return serial.isEmpty() ? 0 : serial.get(0);
  }

  /** False if a later epoch has taken the row. */
  public boolean advance(long serial) throws SQLException {
    return session.update(
            "UPDATE _drover_position SET serial_number = ?" + ROW + " AND epoch = ?",
            serial,
            run,
            step,
            epoch)
        == 1;
  }

  /** Once the repository no longer needs to ask. */
  public void remove() throws SQLException {
    session.update("DELETE FROM _drover_position" + ROW, run, step);
    session.commit();
  }
}
