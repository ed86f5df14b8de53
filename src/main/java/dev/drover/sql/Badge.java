package dev.drover.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.util.UUID;

/**
 * A mark on a connection by which another can find and end it. A frozen process, or a connection
 * cut in the network, would otherwise hold its locks until the server gave up on it. It takes no
 * privilege but being the same user.
 */
public record Badge(Session session) {
  private static final int NO_SUCH_CONNECTION = 1094;
  private static final String HOLDERS =
      "SELECT id FROM information_schema.processlist WHERE id <> CONNECTION_ID() AND"
          + " IS_USED_LOCK(CONCAT(?, '.', id)) = id";
  private static final String ADVISORY_HOLDERS =
      "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1"
          + " AND (classid::bigint << 32 | objid::bigint) = ? AND pid <> pg_backend_pid()";

  static final String WEAR_ON_MARIADB = "SELECT GET_LOCK(CONCAT(?, '.', CONNECTION_ID()), 0)";

  /** Names are up to 44 characters. */
  public void wear(String name) throws SQLException {
    switch (session.dialect()) {
      case MARIADB -> session.number(WEAR_ON_MARIADB, name);
      case POSTGRESQL ->
          session.list("SELECT pg_advisory_lock_shared(?)", row -> 1, numberOf(name));
      case H2 -> {}
    }
  }

  /** Before a connection goes back to its pool. */
  public void takeOff(String name) throws SQLException {
    if (session.dialect() == Dialect.MARIADB) {
      session.number("SELECT RELEASE_LOCK(CONCAT(?, '.', CONNECTION_ID()))", name);
    }
  }

  /** Ends every other connection that wears it, which rolls back what they have open. */
  public void endWearers(String name) throws SQLException {
    if (session.dialect() == Dialect.POSTGRESQL) {
      session.list(ADVISORY_HOLDERS, row -> 1, numberOf(name));
    } else if (session.dialect() == Dialect.MARIADB) {
      for (long id : session.list(HOLDERS, row -> row.getLong(1), name)) {
        end(id);
      }
    }
  }

  private void end(long connectionId) throws SQLException {
    try {
      session.update("KILL " + connectionId);
    } catch (SQLException e) {
      if (e.getErrorCode() != NO_SUCH_CONNECTION) {
        throw e;
      }
    }
  }

  private static long numberOf(String name) {
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).getMostSignificantBits() >>> 1;
  }
}
