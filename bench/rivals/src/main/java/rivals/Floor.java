package rivals;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.postgresql.PGConnection;

/**
 * The least that a first load of {@code sales} can take in transactions of 1,024 records: a bare
 * loop that sends lines which are ready, and commits as Drover does.
 *
 * <p>Arguments: the target's URL, a CSV file with a header and a line for each record, and the URL
 * of a MariaDB that stands for the repository. Without the last, a transaction has one commit.
 */
public final class Floor {
  private static final int RECORDS = 1024;
  private static final int JOURNAL_BYTES = 6 * RECORDS;

  private Floor() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    List<byte[]> transactions = cut(Path.of(arguments[1]));
    boolean commitsTwice = arguments.length > 2;
    try (Connection target = open(arguments[0]);
        Connection repository = commitsTwice ? open(arguments[2]) : null) {
      createPosition(target, "floor_position");
      if (commitsTwice) {
        createPosition(repository, "floor_checkpoint");
        run(
            repository,
            "CREATE OR REPLACE TABLE floor_journal (place INT PRIMARY KEY, bytes LONGBLOB)");
      }
      long start = System.nanoTime();
      for (int serial = 0; serial < transactions.size(); serial++) {
        send(target, transactions.get(serial));
        if (commitsTwice) {
          run(
              repository,
              "UPDATE floor_checkpoint SET serial_number = " + serial + " WHERE id = 1");
          journal(repository, serial);
          repository.commit();
        }
        run(target, "UPDATE floor_position SET serial_number = " + serial + " WHERE id = 1");
        target.commit();
      }
      System.out.println((System.nanoTime() - start) / 1e9);
    }
  }

  private static List<byte[]> cut(Path file) throws IOException {
    List<byte[]> transactions = new ArrayList<>();
    try (BufferedReader text = Files.newBufferedReader(file)) {
      List<String> lines = text.lines().skip(1).toList();
      for (int first = 0; first < lines.size(); first += RECORDS) {
        List<String> some = lines.subList(first, Math.min(lines.size(), first + RECORDS));
        transactions.add((String.join("\n", some) + "\n").getBytes(UTF_8));
      }
    }
    return transactions;
  }

  private static Connection open(String url) throws SQLException {
    Connection connection = DriverManager.getConnection(url);
    connection.setAutoCommit(false);
    return connection;
  }

  private static void createPosition(Connection database, String name) throws SQLException {
    run(database, "DROP TABLE IF EXISTS " + name);
    run(database, "CREATE TABLE " + name + " (id INT PRIMARY KEY, serial_number BIGINT)");
    run(database, "INSERT INTO " + name + " VALUES (1, -1)");
    database.commit();
  }

  private static void send(Connection target, byte[] lines) throws IOException, SQLException {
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
    }
  }

  private static void journal(Connection repository, int serial) throws SQLException {
    byte[] block = new byte[JOURNAL_BYTES];
    new Random(serial).nextBytes(block);
    try (PreparedStatement insert =
        repository.prepareStatement("INSERT INTO floor_journal VALUES (?, ?)")) {
      insert.setInt(1, serial);
      insert.setBytes(2, block);
      insert.execute();
    }
  }

  private static void run(Connection database, String sql) throws SQLException {
    try (Statement statement = database.createStatement()) {
      statement.execute(sql);
    }
  }
}
