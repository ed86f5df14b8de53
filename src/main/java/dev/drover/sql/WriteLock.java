package dev.drover.sql;

import java.sql.SQLException;

/**
 * Keeps loads of one table apart when they come from different repositories, whose run queues know
 * nothing of each other. The server frees it if the connection is lost.
 */
public record WriteLock(Session session, SqlTable table) {
  private static final String NAME = "CONCAT('drover.', MD5(CONCAT(DATABASE(), ?)))";

  /** Waits a second at most. */
  public boolean tryTake() throws SQLException {
    return !isNeeded() || session.number("SELECT GET_LOCK(" + NAME + ", 1)", table.sql()) == 1;
  }

  public void release() throws SQLException {
    if (isNeeded() && !session.connection().isClosed()) {
      session.number("SELECT RELEASE_LOCK(" + NAME + ")", table.sql());
    }
  }

  private boolean isNeeded() {
    return table.own() && table.dialect() == Dialect.MARIADB;
  }
}
