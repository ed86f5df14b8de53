package dev.drover.sql.user;

import dev.drover.record.DroverException;
import dev.drover.sql.Session;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs users' SQL in a session. It may take hours, so the server is told to stop when the run is.
 */
public final class UserStatements implements AutoCloseable {
  private static final int WATCH_MILLIS = 200;
  private static final ScheduledExecutorService WATCHERS =
      new ScheduledThreadPoolExecutor(
          2,
          work -> {
            Thread thread = new Thread(work, "drover-sql-watch");
            thread.setDaemon(true);
            return thread;
          });

  /** Something to do with a statement that has its values. */
  public interface Use<T> {
    T with(PreparedStatement statement) throws SQLException;
  }

  private final Session session;
  private final Runnable stopCheck;
  private final ScheduledFuture<?> watch;
  private volatile @Nullable Statement running;

  public UserStatements(Session session, Runnable stopCheck) {
    this.session = session;
    this.stopCheck = stopCheck;
    this.watch =
        WATCHERS.scheduleWithFixedDelay(
            this::cancelIfStopped, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void cancelIfStopped() {
    try {
      stopCheck.run();
    } catch (DroverException stopped) {
      Statement statement = running;
      try {
        if (statement != null) {
          statement.cancel();
        }
      } catch (SQLException ended) {
        // There is nothing left to stop.
      }
    }
  }

  public <T> T use(String sql, @Nullable Object[] arguments, Use<T> use) throws SQLException {
    try (PreparedStatement statement = session.connection().prepareStatement(sql)) {
      Session.bind(statement, arguments);
      running = statement;
      return use.with(statement);
    } finally {
      running = null;
    }
  }

  /** Gives the number of rows that it changed. Those that it selects are dropped. */
  public long execute(UserSql sql, @Nullable Object[] arguments) throws SQLException {
    return use(
        sql.text(),
        arguments,
        statement -> {
          statement.setFetchSize(QueryResult.MOST_TEXT_ROWS);
          long affected = 0;
          for (boolean hasRows = statement.execute();
              hasRows || statement.getLargeUpdateCount() >= 0;
              hasRows = statement.getMoreResults()) {
            if (hasRows) {
              long given = drain(statement.getResultSet());
              affected += sql.words().contains("returning") ? given : 0;
            } else {
              affected += statement.getLargeUpdateCount();
            }
          }
          return affected;
        });
  }

  /** PostgreSQL calls a selected function only for the rows that are fetched. */
  private static long drain(ResultSet rows) throws SQLException {
    long count = 0;
    while (rows.next()) {
      count++;
    }
    return count;
  }

  public void executeAll(UserSql sql, List<@Nullable Object[]> argumentLists) throws SQLException {
    use(
        sql.text(),
        new Object[0],
        statement -> {
          for (@Nullable Object[] arguments : argumentLists) {
            Session.bind(statement, arguments);
            statement.addBatch();
          }
          return statement.executeBatch();
        });
  }

  @Override
  public void close() {
    watch.cancel(false);
  }
}
