package dev.drover.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.UUID;

/**
 * A mark on a connection by which another can find and end it. A frozen process, or a connection
 * cut in the network, would otherwise hold its locks until the server gave up on it. It takes no
 * privilege but being the same user.
 */
public record ConnectionTag(Session session) {
  private static final int NO_SUCH_CONNECTION = 1094;
  private static final String HOLDERS =
      "SELECT id FROM information_schema.processlist WHERE id <> CONNECTION_ID() AND"
          + " IS_USED_LOCK(CONCAT(?, '.', id)) = id";
  private static final String ADVISORY_HOLDERS =
      "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1"
          + " AND (classid::bigint << 32 | objid::bigint) = ? AND pid <> pg_backend_pid()";

  static final String SET_ON_MARIADB = "SELECT GET_LOCK(CONCAT(?, '.', CONNECTION_ID()), 0)";

  /** Names are up to 44 characters. */
  public void set(String name) throws SQLException {
    switch (session.dialect()) {
      case MARIADB -> session.number(SET_ON_MARIADB, name);
      // Between transactions it holds no locks, and behind a pooler its session is not its own.
      case POSTGRESQL ->
          session.runInEachTransaction(
              "SELECT pg_advisory_xact_lock_shared(" + numberOf(name) + ")");
      case H2 -> {}
    }
  }

  /** Before a connection goes back to its pool. */
  public void remove(String name) throws SQLException {
    if (session.dialect() == Dialect.MARIADB) {
      session.number("SELECT RELEASE_LOCK(CONCAT(?, '.', CONNECTION_ID()))", name);
    }
  }

  /** Ends every other connection that has it, which rolls back what they have open. */
  public void endTagged(String name) throws SQLException {
    if (session.dialect() == Dialect.POSTGRESQL) {
      session.list(ADVISORY_HOLDERS, row -> 1, numberOf(name));
    } else if (session.dialect() == Dialect.MARIADB && !isBehindProxy()) {
      for (long id : session.list(HOLDERS, row -> row.getLong(1), name)) {
        end(id);
      }
    }
  }

  /** A proxy that numbers its clients itself would take the server's number for one of those. */
  private boolean isBehindProxy() throws SQLException {
    return session.numberOnServer()
        != (session.number("SELECT CONNECTION_ID() + 0") & 0xFFFF_FFFFL);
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
