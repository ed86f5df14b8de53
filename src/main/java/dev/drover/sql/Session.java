package dev.drover.sql;

import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.dialect.PostgresConnector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** One connection. What it has not committed when it is closed is rolled back. */
public final class Session implements AutoCloseable {
  /**
   * Without a fetch size, drivers read a whole result into memory. MariaDB sends rows without being
   * asked, so one at a time costs nothing.
   */
  private static final int FETCH_ROWS = 1;

  private static final int LARGE_VALUE = 1 << 20;
  private static final String AT_ONCE = "SET CONSTRAINTS ALL IMMEDIATE";

  /** Takes the current row of a result. */
  public interface RowHandler {
    void take(ResultSet row) throws SQLException, IOException;
  }

  /** Makes something of the current row of a result. */
  public interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  private Connection connection;
  private final Dialect dialect;
  private final PostgresFetch postgresFetch = new PostgresFetch(this);
  private final TableHold tableHold = new TableHold();
  private String opening;
  private boolean begun;
  private boolean mayHaveWritten;

  Session(Connection connection, Dialect dialect) throws SQLException {
    this.connection = connection;
    this.dialect = dialect;
    this.opening = dialect == Dialect.POSTGRESQL ? PostgresConnector.EACH_TRANSACTION : "";
    try {
      // Behind the pool's back, which would switch it on and off for each use, at a round trip
      // each.
      (dialect == Dialect.MARIADB
              ? connection.unwrap(org.mariadb.jdbc.Connection.class)
              : connection)
          .setAutoCommit(false);
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  public Dialect dialect() {
    return dialect;
  }

  public Connection connection() throws SQLException {
    mayHaveWritten = true;
    return inTransaction();
  }

  private Connection inTransaction() throws SQLException {
    if (!begun && !opening.isEmpty()) {
      execute(opening);
    }
    begun = true;
    return connection;
  }

  /** Runs it in the open transaction, and at the start of each later one. */
  void runInEachTransaction(String sql) throws SQLException {
    opening += "; " + sql;
    if (begun) {
      execute(sql);
    }
  }

  private void execute(String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.execute();
    }
  }

  /** False if the open transaction has at most read. */
  public boolean mayHaveWritten() {
    return mayHaveWritten;
  }

  public long update(String sql, @Nullable Object... arguments) throws SQLException {
    try (PreparedStatement statement = connection().prepareStatement(sql)) {
      bindToStore(statement, arguments);
      long count = statement.executeLargeUpdate();
      wrote(statement);
      return count;
    }
  }

  /** Runs one statement for many lists of arguments, in bulk. Gives the counts of rows. */
  public int[] updateAll(String sql, List<@Nullable Object[]> argumentLists) throws SQLException {
    try (PreparedStatement statement = connection().prepareStatement(sql)) {
      for (@Nullable Object[] arguments : argumentLists) {
        bindToStore(statement, arguments);
        statement.addBatch();
      }
      int[] counts = statement.executeBatch();
      wrote(statement);
      return counts;
    }
  }

  /** For rows that go to the server in another way than by this session's statements. */
  public <T> T driver(Class<T> type) throws SQLException {
    postgresFetch.forget();
    return connection().unwrap(type);
  }

  private void wrote(PreparedStatement statement) throws SQLException {
    // H2 caches statements with their last arguments, for each connection of the pool.
    statement.clearParameters();
    postgresFetch.forget();
  }

  /**
   * For a query whose columns begin with the table's selection, and whose rows may be of any size.
   */
  public void forEachRow(
      SqlTable table, String sql, @Nullable Object[] arguments, RowHandler handler)
      throws SQLException {
    fetch(
        sql,
        arguments,
        dialect == Dialect.POSTGRESQL ? postgresFetch.rows(table, sql, arguments) : FETCH_ROWS,
        row -> {
          tableHold.begin();
          handler.take(row);
        });
  }

  public TableHold tableHold() {
    return tableHold;
  }

  public void forEach(String sql, @Nullable Object[] arguments, RowHandler handler)
      throws SQLException {
    fetch(
        sql,
        arguments,
        dialect == Dialect.POSTGRESQL ? PostgresFetch.MOST_ROWS : FETCH_ROWS,
        handler);
  }

  private void fetch(String sql, @Nullable Object[] arguments, int rowsAtOnce, RowHandler handler)
      throws SQLException {
    try (PreparedStatement statement = inTransaction().prepareStatement(sql)) {
      statement.setFetchSize(rowsAtOnce);
      bind(statement, arguments);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          handler.take(rows);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public <T> List<T> list(String sql, RowMapper<T> mapper, @Nullable Object... arguments)
      throws SQLException {
    List<T> found = new ArrayList<>();
    forEach(sql, arguments, row -> found.add(mapper.map(row)));
    return found;
  }

  public long number(String sql, @Nullable Object... arguments) throws SQLException {
    return list(sql, row -> row.getLong(1), arguments).get(0);
  }

  /** A constraint deferred to the commit could not be traced to its record. */
  public void checkConstraintsAtOnce() throws SQLException {
    if (dialect == Dialect.POSTGRESQL && !opening.contains(AT_ONCE)) {
      runInEachTransaction(AT_ONCE);
    }
  }

  /** Lets an undo put back the zero and invalid dates that a table had. */
  public void allowAnyDate() throws SQLException {
    if (dialect == Dialect.MARIADB) {
      update(
          "SET sql_mode = CONCAT(REPLACE(REPLACE(@@sql_mode, 'NO_ZERO_DATE', ''),"
              + " 'NO_ZERO_IN_DATE', ''), ',ALLOW_INVALID_DATES')");
    }
  }

  /** As the driver was told it, which a pooler may have made up. */
  long numberOnServer() throws SQLException {
    return dialect == Dialect.POSTGRESQL
        ? connection.unwrap(PGConnection.class).getBackendPID()
        : connection.unwrap(org.mariadb.jdbc.Connection.class).getThreadId();
  }

  /** Goes on with the other's open transaction, and leaves it this connection, which has none. */
  public void takeTransactionOf(Session other) {
    if (begun) {
      throw new IllegalStateException("The session has a transaction of its own");
    }
    Connection idle = connection;
    connection = other.connection;
    begun = other.begun;
    mayHaveWritten = other.mayHaveWritten;
    tableHold.takeOver(other.tableHold);
    other.connection = idle;
    other.begun = false;
    other.mayHaveWritten = false;
    other.postgresFetch.forget();
  }

  boolean isClosed() throws SQLException {
    return connection.isClosed();
  }

  public void commit() throws SQLException {
    tableHold.end();
    connection.commit();
    postgresFetch.forget();
    begun = false;
    mayHaveWritten = false;
  }

  public void rollback() throws SQLException {
    tableHold.abandon();
    connection.rollback();
    begun = false;
    mayHaveWritten = false;
  }

  private void bindToStore(PreparedStatement statement, @Nullable Object[] arguments)
      throws SQLException {
    bind(statement, arguments);
    for (int index = 1; dialect == Dialect.H2 && index <= arguments.length; index++) {
      if (arguments[index - 1] instanceof String text && text.length() >= LARGE_VALUE) {
        statement.setCharacterStream(index, EmbeddedConnection.savedAsRead(text), text.length());
      } else if (arguments[index - 1] instanceof byte[] bytes && bytes.length >= LARGE_VALUE) {
        statement.setBinaryStream(index, EmbeddedConnection.savedAsRead(bytes), bytes.length);
      }
    }
  }

  public static void bind(PreparedStatement statement, @Nullable Object[] arguments)
      throws SQLException {
    for (int index = 1; index <= arguments.length; index++) {
      Object value = arguments[index - 1];
      if (value instanceof String text) {
        statement.setString(index, text);
      } else if (value instanceof Long number) {
        statement.setLong(index, number);
      } else if (value instanceof BigDecimal number) {
        statement.setBigDecimal(index, number);
      } else {
        statement.setObject(index, value);
      }
    }
  }

  @Override
  public void close() throws SQLException {
    try (Connection closing = connection) {
      if (!closing.isClosed()) {
        closing.rollback();
      }
    }
  }
}
