package dev.drover.connection.jdbc;

import dev.drover.connection.Access;
import dev.drover.connection.ConnectionKind;
import dev.drover.connection.ConnectionType;
import dev.drover.definition.Place;
import dev.drover.sql.Connector;
import dev.drover.sql.Database;
import dev.drover.sql.dialect.TlsOptions;
import java.nio.file.Path;
import java.sql.DatabaseMetaData;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MariaDB, MySQL and PostgreSQL. */
public final class JdbcConnectionType implements ConnectionType {
  private static final Pattern URL_FORM =
      Pattern.compile(
          "jdbc:(mariadb|mysql|postgresql)://([A-Za-z0-9_.:,\\[\\]-]+/[\\p{L}\\p{N}_$-]+)(?:\\?(.*))?");
  private static final Pattern OPTION = Pattern.compile("(\\w+)=[\\w.,-]*");

  /** None of these names a path or a class, carries a secret, or changes what a value means. */
  private static final List<String> HARMLESS_OPTIONS =
      List.of(
          "ApplicationName",
          "connectTimeout",
          "currentSchema",
          "loginTimeout",
          "prepareThreshold",
          "serverSslCert",
          "socketTimeout",
          "ssl",
          "sslMode",
          "sslmode",
          "sslrootcert",
          "targetServerType",
          "tcpKeepAlive",
          "useCompression",
          "useSSL");

  @Override
  public List<String> schemes() {
    return List.of("jdbc:mariadb", "jdbc:mysql", "jdbc:postgresql");
  }

  @Override
  public Optional<String> problemWith(String url) {
    Matcher parts = URL_FORM.matcher(url);
    if (!parts.matches()) {
      return Optional.of(
          "Expected jdbc:mariadb://HOST:PORT/DATABASE, or the same with mysql or postgresql. The"
              + " user and password have keys of their own.");
    }
    boolean harmless =
        parts.group(3) == null
            || Arrays.stream(parts.group(3).split("&"))
                .map(OPTION::matcher)
                .allMatch(option -> option.matches() && HARMLESS_OPTIONS.contains(option.group(1)));
    return harmless
        ? TlsOptions.problemWith(url, Connector.dialectOf(url))
        : Optional.of(
            "A URL may carry only these driver options, with plain values: "
                + String.join(", ", HARMLESS_OPTIONS)
                + ".");
  }

  @Override
  public String addressOf(String url) {
    return Connector.addressOf(url);
  }

  @Override
  public ConnectionKind kind() {
    return ConnectionKind.DATABASE;
  }

  @Override
  public Set<String> specialKeys() {
    return Set.of();
  }

  @Override
  public void check(Access access, Place place) {}

  @Override
  public String test(String label, Access access, Path scratchFile) {
    return database(label, access, Map.of())
        .transact(
            session -> {
              DatabaseMetaData server = session.connection().getMetaData();
              return "Connected to %s %s."
                  .formatted(server.getDatabaseProductName(), server.getDatabaseProductVersion());
            });
  }

  public static Database database(String label, Access access, Map<String, String> driverOptions) {
    return Connector.database(
        label,
        access.url(),
        access.user(),
        access.password() == null ? null : access.password().reveal(),
        driverOptions);
  }
}
