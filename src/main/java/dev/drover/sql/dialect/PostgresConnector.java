package dev.drover.sql.dialect;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import org.postgresql.PGConnection;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/**
 * Opens connections to PostgreSQL. They set nothing that outlasts a transaction, because behind a
 * pooler the server's session then goes to another client.
 */
public final class PostgresConnector {
  public static final String EACH_TRANSACTION =
      "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL TIME ZONE 'UTC'; SET LOCAL"
          + " lock_timeout = '60s'";

  private PostgresConnector() {}

  public static Connection open(String url, Properties options) throws SQLException {
    Map.of(
            // Untyped strings let the server read them as its uuid, enum, json and other types.
            "stringtype", "unspecified",
            "reWriteBatchedInserts", "true",
            // The driver spells other types differently once it has switched a statement to binary.
            "binaryTransfer", "false",
            "binaryTransferEnable", "INT2,INT4,INT8,NUMERIC,BYTEA",
            "loginTimeout", "10",
            "ApplicationName", "Drover")
        .forEach(options::putIfAbsent);
    // By itself, the driver trusts no authority but those in that file.
    if (TlsOptions.verifiesByDefaultAuthorities(url)
        && Files.notExists(Path.of(System.getProperty("user.home"), ".postgresql", "root.crt"))) {
      options.setProperty("sslfactory", DefaultJavaSSLFactory.class.getName());
    }
    Connection connection = new org.postgresql.Driver().connect(url, options);
    if (connection == null) {
      throw new SQLException("the URL is not one of MariaDB, MySQL or PostgreSQL");
    }
    try {
      if (isPooled(connection)) {
        // A named statement stays in the server's session.
        connection.unwrap(PGConnection.class).setPrepareThreshold(0);
      }
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  /** A pooler greets its client with a process id of its own making. */
  private static boolean isPooled(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet process = statement.executeQuery("SELECT pg_backend_pid()")) {
      return process.next()
          && process.getInt(1) != connection.unwrap(PGConnection.class).getBackendPID();
    }
  }
}
