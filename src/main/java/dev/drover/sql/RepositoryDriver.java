package dev.drover.sql;

import static java.util.Objects.requireNonNullElse;

import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.dialect.TlsOptions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Quarkus fixes a datasource's driver when it builds. This one chooses when it connects: MariaDB if
 * {@code DROVER_DB_URL} is set, else H2 in the data folder that its URL names.
 */
public final class RepositoryDriver implements Driver {
  /**
   * This process's name among the instances. Each of its connections has it as a {@link
   * ConnectionTag}.
   */
  public static final String INSTANCE = UUID.randomUUID().toString();

  private static final String PREFIX = "jdbc:drover:";

  public static Dialect dialect() {
    return serverUrl().isEmpty() ? Dialect.H2 : Dialect.MARIADB;
  }

  public static Connection open(Path dataFolder) throws SQLException {
    if (dialect() == Dialect.H2) {
      return EmbeddedConnection.open(dataFolder);
    } else if (!serverUrl().matches("jdbc:(mariadb|mysql):.*")) {
      throw new SQLException("DROVER_DB_URL must start with jdbc:mariadb://");
    }
    Optional<String> problem = TlsOptions.problemWith(serverUrl(), Dialect.MARIADB);
    if (problem.isPresent()) {
      throw new SQLException("DROVER_DB_URL: " + problem.get());
    }
    Connection connection =
        Connector.open(
            serverUrl(), variable("DROVER_DB_USER"), variable("DROVER_DB_PASSWORD"), Map.of());
    try (PreparedStatement set = connection.prepareStatement(ConnectionTag.SET_ON_MARIADB)) {
      set.setString(1, INSTANCE);
      set.execute();
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  private static String serverUrl() {
    return requireNonNullElse(variable("DROVER_DB_URL"), "");
  }

  /** A system property comes first, since a JVM that embeds Drover cannot set its own variables. */
  private static @Nullable String variable(String name) {
    return System.getProperty(name, System.getenv(name));
  }

  @Override
  public @Nullable Connection connect(String url, Properties ignored) throws SQLException {
    return acceptsURL(url) ? open(Path.of(url.substring(PREFIX.length()))) : null;
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(PREFIX);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }
}
