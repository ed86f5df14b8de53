package dev.drover.sql;

import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.dialect.MariaDbConnector;
import dev.drover.sql.dialect.PostgresConnector;
import dev.drover.sql.dialect.TlsOptions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Opens connections to a database by its URL. */
public final class Connector {
  /**
   * Such a statement may not ask for this machine's files. The driver neither rewrites it nor
   * pastes values in.
   */
  public static final Map<String, String> FOR_USER_SQL =
      Map.of(
          "allowLocalInfile",
          "false",
          "useServerPrepStmts",
          "true",
          "useBulkStmts",
          "false",
          "useBulkStmtsForInserts",
          "false",
          "reWriteBatchedInserts",
          "false");

  private Connector() {}

  public static Database database(
      String label, String url, @Nullable String user, @Nullable String password) {
    return database(label, url, user, password, Map.of());
  }

  /** The options take the place of Drover's own. */
  public static Database database(
      String label,
      String url,
      @Nullable String user,
      @Nullable String password,
      Map<String, String> driverOptions) {
    return new Database(
        dialectOf(url),
        label,
        addressOf(url),
        () -> open(TlsOptions.withCertificatePath(url), user, password, driverOptions));
  }

  public static String addressOf(String url) {
    return url.replaceFirst("\\?.*", "").replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
  }

  static Connection open(
      String url,
      @Nullable String user,
      @Nullable String password,
      Map<String, String> driverOptions)
      throws SQLException {
    Properties options = new Properties();
    options.putAll(driverOptions);
    if (user != null) {
      options.setProperty("user", user);
    }
    if (password != null) {
      options.setProperty("password", password);
    }
    return dialectOf(url) == Dialect.POSTGRESQL
        ? PostgresConnector.open(url, options)
        : MariaDbConnector.open(url, options);
  }

  public static Dialect dialectOf(String url) {
    return url.startsWith("jdbc:postgresql:") ? Dialect.POSTGRESQL : Dialect.MARIADB;
  }
}
