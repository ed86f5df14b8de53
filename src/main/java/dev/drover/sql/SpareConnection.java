package dev.drover.sql;

import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.Optional;

/**
 * A second connection for a load. It is had only from the very server that the first is on, with no
 * pooler between, and only where nobody else is likely to miss it.
 *
 * @param firstNumber what the driver takes for the server's number of the first connection
 * @param tag the first connection's {@link ConnectionTag}
 */
public record SpareConnection(Database database, long firstNumber, String tag) {
  private static final String ROOM_ON_POSTGRESQL =
      """
      SELECT COUNT(*) FROM pg_stat_activity a
      JOIN pg_roles r ON r.oid = usesysid JOIN pg_database d ON d.oid = datid
      WHERE pid = ? AND rolname = session_user AND d.datname = current_database()
      AND rolconnlimit < 0 AND datconnlimit < 0
      AND (SELECT SUM(numbackends) FROM pg_stat_database) <= current_setting('max_connections')::int / 2
      """;
  private static final String ROOM_ON_MARIADB =
      "SELECT IF(@@max_user_connections = 0 AND IS_USED_LOCK(CONCAT(?, '.', ?)) = ?,"
          + " @@max_connections DIV 2, 0)";

  public static SpareConnection beside(Session first, Database database, String tag)
      throws SQLException {
    return new SpareConnection(database, first.numberOnServer(), tag);
  }

  /** Empty if there is none to spare. */
  public Optional<Session> open() throws SQLException {
    Session session = database.connect();
    boolean isKept = false;
    try {
      if (hasRoom(session)) {
        new ConnectionTag(session).set(tag);
        session.checkConstraintsAtOnce();
        session.rollback();
        isKept = true;
      }
    } finally {
      if (!isKept) {
        session.close();
      }
    }
    return isKept ? Optional.of(session) : Optional.empty();
  }

  private boolean hasRoom(Session session) throws SQLException {
    if (session.dialect() == Dialect.POSTGRESQL) {
      return session.number(ROOM_ON_POSTGRESQL, firstNumber) > 0;
    }
    long most = session.number(ROOM_ON_MARIADB, tag, firstNumber, firstNumber);
    return session
        .list("SHOW GLOBAL STATUS LIKE 'Threads_connected'", row -> row.getLong(2))
        .stream()
        .anyMatch(connected -> connected <= most);
  }
}
