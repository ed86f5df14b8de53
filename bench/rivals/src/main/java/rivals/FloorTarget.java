package rivals;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;

/** The statements that Drover sends for the table {@code sales} behind a connection. */
final class FloorTarget implements AutoCloseable {
  private static final int JOURNAL_BYTES_OF_A_LOAD = 6 * 1024;
  private static final int JOURNAL_BYTES_OF_AN_UPDATE = 60;
  private static final int NOTE_BYTES = 100;
  private static final int PRICE = 5;

  private final Connection target;
  private final Connection repository;
  private boolean hasLeftRowsOut;
  private int journalBytes;

  /** Without a repository, a transaction has one commit. */
  FloorTarget(String url, String repositoryUrl) throws SQLException {
    target = open(url);
    repository = repositoryUrl == null ? null : open(repositoryUrl);
  }

  void createTables() throws SQLException {
    createPosition(target, "floor_position");
    if (repository != null) {
      createPosition(repository, "floor_checkpoint");
      run(
          repository,
          "CREATE OR REPLACE TABLE floor_journal (place INT PRIMARY KEY, bytes LONGBLOB)");
      run(repository, "CREATE OR REPLACE TABLE floor_note LIKE floor_journal");
    }
  }

  /** The table's rows, as lines of CSV. */
  static List<String> linesIn(String url) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Connection source = open(url);
        Statement select = source.createStatement()) {
      select.setFetchSize(1024);
      ResultSet rows = select.executeQuery("SELECT * FROM sales ORDER BY id");
      for (int width = rows.getMetaData().getColumnCount(); rows.next(); ) {
        StringJoiner line = new StringJoiner("\",\"", "\"", "\"");
        for (int column = 1; column <= width; column++) {
          line.add(rows.getString(column));
        }
        lines.add(line.toString());
      }
    }
    return lines;
  }

  void send(byte[] lines) throws IOException, SQLException {
    journalBytes = JOURNAL_BYTES_OF_A_LOAD;
    if (target instanceof PGConnection postgres) {
      postgres.getCopyAPI().copyIn("COPY sales FROM STDIN CSV", new ByteArrayInputStream(lines));
      return;
    }
    try (org.mariadb.jdbc.Statement statement =
        target.unwrap(org.mariadb.jdbc.Connection.class).createStatement()) {
      statement.setLocalInfileInputStream(new ByteArrayInputStream(lines));
      statement.execute(
          "LOAD DATA LOCAL INFILE '' INTO TABLE sales CHARACTER SET utf8mb4 FIELDS TERMINATED BY"
              + " ',' OPTIONALLY ENCLOSED BY '\"'");
      hasLeftRowsOut = statement.getWarnings() != null;
    }
  }

  boolean hasLeftRowsOut() {
    return hasLeftRowsOut;
  }

  /** What tells whether the table has been replaced. */
  void checkTable() throws SQLException {
    read(
        target instanceof PGConnection
            ? "SELECT oid, relfilenode FROM pg_class WHERE oid = to_regclass('sales')"
            : "SELECT create_time FROM information_schema.tables WHERE table_schema = DATABASE()"
                + " AND table_name = 'sales'");
  }

  void readRange(String columns, long first, long last) throws SQLException {
    read(
        "SELECT %s FROM sales WHERE id >= %d AND id <= %d ORDER BY id"
            .formatted(columns, first, last));
  }

  /** Takes the cells of each changed line. */
  void updatePrices(List<String[]> lines) throws SQLException {
    journalBytes = JOURNAL_BYTES_OF_AN_UPDATE * lines.size();
    if (lines.isEmpty()) {
      return;
    }
    read(
        lines.stream()
            .map(cells -> cells[0])
            .collect(Collectors.joining(",", "SELECT * FROM sales WHERE id IN (", ") FOR UPDATE")));
    try (PreparedStatement update =
        target.prepareStatement("UPDATE sales SET price = ? WHERE id = ?")) {
      for (String[] cells : lines) {
        update.setBigDecimal(1, new BigDecimal(cells[PRICE]));
        update.setLong(2, Long.parseLong(cells[0]));
        update.addBatch();
      }
      update.executeBatch();
    }
  }

  void commit(int serial) throws SQLException {
    if (repository != null) {
      run(repository, "UPDATE floor_checkpoint SET serial_number = " + serial + " WHERE id = 1");
      keep("floor_journal", serial, journalBytes);
      keep("floor_note", serial, NOTE_BYTES);
      repository.commit();
    }
    run(target, "UPDATE floor_position SET serial_number = " + serial + " WHERE id = 1");
    target.commit();
  }

  private void keep(String table, int serial, int bytes) throws SQLException {
    byte[] block = new byte[bytes];
    new Random(serial).nextBytes(block);
    try (PreparedStatement insert =
        repository.prepareStatement("INSERT INTO " + table + " VALUES (?, ?)")) {
      insert.setInt(1, serial);
      insert.setBytes(2, block);
      insert.execute();
    }
  }

  private void read(String query) throws SQLException {
    try (Statement select = target.createStatement();
        ResultSet rows = select.executeQuery(query)) {
      for (int width = rows.getMetaData().getColumnCount(); rows.next(); ) {
        for (int column = 1; column <= width; column++) {
          rows.getString(column);
        }
      }
    }
  }

  private static Connection open(String url) throws SQLException {
    Connection connection = DriverManager.getConnection(url);
    connection.setAutoCommit(false);
    return connection;
  }

  private static void createPosition(Connection database, String name) throws SQLException {
    run(database, "DROP TABLE IF EXISTS " + name);
    run(database, "CREATE TABLE " + name + " (id INT PRIMARY KEY, serial_number BIGINT)");
    run(database, "INSERT INTO " + name + " VALUES (1, 0)");
    database.commit();
  }

  private static void run(Connection database, String sql) throws SQLException {
    try (Statement statement = database.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    try (target) {
      if (repository != null) {
        repository.close();
      }
    }
  }
}
