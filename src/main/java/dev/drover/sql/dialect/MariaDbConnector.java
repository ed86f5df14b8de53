package dev.drover.sql.dialect;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;

/** Opens connections to MariaDB and MySQL, with the settings that Drover relies on. */
public final class MariaDbConnector {
  /**
   * Strict, or bad values are stored altered. GROUP_CONCAT would cut its text short, on MySQL at
   * 1,024 bytes. Long IN lists stay index lookups.
   */
  private static final String SESSION =
      "SET sql_mode ="
          + " 'STRICT_ALL_TABLES,NO_ZERO_DATE,NO_ZERO_IN_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION,NO_AUTO_VALUE_ON_ZERO',"
          + " time_zone = '+00:00', lock_wait_timeout = 60, group_concat_max_len = 1073741824"
          + " /*M!100318 , in_predicate_conversion_threshold = 0 */";

  /** The driver has no code for it. */
  private static final String NO_TLS = "ssl not enabled in the server";

  private MariaDbConnector() {}

  public static Connection open(String url, Properties options) throws SQLException {
    Map.of(
            "useBulkStmts", "true",
            "tinyInt1isBit", "false",
            "yearIsDateType", "false",
            // The driver sends only the bytes of a LocalLoad, or a file that the statement names.
            "allowLocalInfile", "true",
            // Without TLS, MySQL takes a password only encrypted with its key.
            "allowPublicKeyRetrieval", "true",
            "connectTimeout", "10000")
        .forEach(options::putIfAbsent);
    Connection connection =
        url.startsWith("jdbc:mysql:") && !TlsOptions.areIn(url)
            ? preferringTls(url, options)
            : connect(url, options);
    try (Statement statement = connection.createStatement()) {
      statement.execute(SESSION);
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  /** MySQL's own clients do so by default, and this driver has no such mode. */
  private static Connection preferringTls(String url, Properties options) throws SQLException {
    try {
      return connect(url + (url.contains("?") ? "&" : "?") + "sslMode=trust", options);
    } catch (SQLException e) {
      if (!String.valueOf(e.getMessage()).contains(NO_TLS)) {
        throw e;
      }
      return connect(url, options);
    }
  }

  private static Connection connect(String url, Properties options) throws SQLException {
    // The driver adds the URL's options to the properties that it is given.
    return requireNonNull(
        new org.mariadb.jdbc.Driver()
            .connect(
                url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:"), (Properties) options.clone()));
  }
}
