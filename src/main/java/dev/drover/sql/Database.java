package dev.drover.sql;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * A database that holds users' rows.
 *
 * @param label how a message names it
 * @param address equal for two that are known to be the same; empty for the repository's own
 */
public record Database(Dialect dialect, String label, String address, Opener opener) {
  /** Gives a connection that the caller closes. */
  public interface Opener {
    Connection open() throws SQLException;
  }

  /** Something to do in one transaction. */
  public interface Work<T> {
    T run(Session session) throws SQLException, IOException;
  }

  public boolean isRepository() {
    return address.isEmpty();
  }

  public Session connect() {
    try {
      return new Session(opener.open(), dialect);
    } catch (SQLException e) {
      throw new DroverException(
          ErrorCode.TARGET_UNAVAILABLE,
          "Could not connect to %s: %s. Check its address, user and password."
              .formatted(label, dialect.explain(e)),
          e);
    }
  }

  public <T> T transact(Work<T> work) {
    try (Session session = connect()) {
      T result = work.run(session);
      session.commit();
      return result;
    } catch (SQLException e) {
      throw failure(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For a failure that no single record can be skipped for. */
  public DroverException failure(SQLException cause) {
    ErrorCode code =
        dialect.isPassing(cause) ? ErrorCode.TARGET_UNAVAILABLE : ErrorCode.DATABASE_REFUSED;
    return new DroverException(
        dialect.blamesRecord(cause) ? ErrorCode.CONSTRAINT_VIOLATED : code,
        "The answer from %s was: %s.".formatted(label, dialect.explain(cause)),
        cause);
  }
}
