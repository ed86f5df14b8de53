package dev.drover.cli.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.http.AccessFilter;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.sql.Migrations;
import dev.drover.sql.RepositoryDriver;
import dev.drover.sql.dialect.Dialect;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.smallrye.openapi.runtime.OpenApiConstants;
import io.quarkus.vertx.http.HttpServer;
import jakarta.enterprise.context.Dependent;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Starts the service in this process, for good or for one command. */
public final class Service {
  /** Gives the exit code. */
  public interface Command {
    int talk(Client client) throws IOException;
  }

  private static final int H2_IN_USE = 90_020;

  /** Quarkus makes the application itself, so the command reaches it through here. */
  private static final AtomicReference<ToIntFunction<URI>> COMMAND = new AtomicReference<>();

  /** Runs the command against the service that has just started. */
  @Dependent
  public static final class OneOff implements QuarkusApplication {
    private final HttpServer server;

    OneOff(HttpServer server) {
      this.server = server;
    }

    @Override
    public int run(String... unused) {
      return requireNonNull(COMMAND.get())
          .applyAsInt(URI.create("http://127.0.0.1:" + server.getPort()));
    }
  }

  private Service() {}

  public static int serve() {
    boolean hasOidc = isSet("quarkus.oidc.auth-server-url") || isSet("quarkus.oidc.public-key");
    if (hasOidc) {
      if (setting("quarkus.oidc.token.audience", "").strip().matches("|any")) {
        throw new DroverException(
            ErrorCode.FORBIDDEN,
            "OIDC needs QUARKUS_OIDC_TOKEN_AUDIENCE, or a token that was made for any other"
                + " application would count here. Set it to the audience that the provider gives"
                + " Drover's tokens.");
      }
      System.setProperty("quarkus.oidc.tenant-enabled", "true");
    } else if (Stream.of("viewer", "operator", "admin")
        .noneMatch(role -> isSet("drover.token." + role))) {
      AccessFilter.requireLoopback(setting("quarkus.http.host", "127.0.0.1"));
    }
    close(openRepository());
    return start(null);
  }

  /**
   * The service answers only to the token, so that nobody else on this machine can use it
   * meanwhile.
   */
  static int runOnce(@Nullable Path filesFolder, Command command) {
    // Quarkus has no setting that keeps it from reading the OpenAPI document. This loader has none.
    OpenApiConstants.classLoader = ClassLoader.getPlatformClassLoader();
    String token = UUID.randomUUID().toString();
    System.setProperty("drover.token.admin", token);
    // Someone is waiting at a terminal.
    System.setProperty("drover.retry-for", setting("drover.retry-for", "10s"));
    Map.of(
            "drover.one-off",
            "true",
            "quarkus.http.host",
            "127.0.0.1",
            "quarkus.http.port",
            "0",
            "quarkus.log.console.stderr",
            "true",
            "quarkus.log.console.level",
            "ERROR")
        .forEach(System::setProperty);
    if (filesFolder != null) {
      System.setProperty("drover.files-dir", literal(filesFolder.toString()));
    }
    // Held until the pool has its own, or H2 would close its file and open it again.
    Connection first = openRepository();
    if (Migrations.areApplied(first)) {
      System.setProperty("quarkus.flyway.active", "false");
    }
    COMMAND.set(
        address -> {
          try {
            close(first);
            return command.talk(new Client(address, token));
          } catch (IOException | RuntimeException e) {
            return Exit.report(e);
          }
        });
    try {
      return start(OneOff.class);
    } finally {
      close(first);
    }
  }

  /**
   * With an empty embedded repository in that folder, whatever the settings say, and the usual
   * extensions.
   */
  public static int runOnThrowaway(Path dataFolder, Path filesFolder, Command command) {
    System.setProperty(
        "drover.extensions-dir",
        literal(
            setting(
                "drover.extensions-dir", setting("drover.data-dir", "./data") + "/extensions")));
    System.setProperty("drover.data-dir", dataFolder.toString());
    System.setProperty("DROVER_DB_URL", "");
    return runOnce(filesFolder, command);
  }

  /** A setting would expand {@code ${name}}. */
  private static String literal(String text) {
    return text.replace("$", "\\$");
  }

  private static int start(@Nullable Class<? extends QuarkusApplication> application) {
    if (RepositoryDriver.dialect() == Dialect.H2) {
      // It costs no round trip there.
      System.setProperty("quarkus.datasource.jdbc.validate-on-borrow", "true");
      System.setProperty("quarkus.datasource.rows.jdbc.validate-on-borrow", "true");
    }
    AtomicInteger exit = new AtomicInteger();
    // Given a handler, Quarkus does not log every failure to start.
    Quarkus.run(
        application,
        (code, failure) -> exit.set(failure == null ? code : Exit.report(failedStart(failure))));
    return exit.get();
  }

  private static DroverException failedStart(Throwable failure) {
    return new DroverException(
        ErrorCode.INTERNAL_ERROR,
        "Drover could not start: " + ExceptionUtils.getRootCause(failure).getMessage(),
        failure);
  }

  /** Quarkus would answer these with a stack trace. */
  private static Connection openRepository() {
    Path data = Path.of(setting("drover.data-dir", "./data"));
    try {
      Files.createDirectories(data.toFile().getCanonicalFile().toPath());
      return RepositoryDriver.open(data);
    } catch (IOException e) {
      throw new DroverException(
          ErrorCode.TARGET_UNAVAILABLE,
          "The data folder %s cannot be made. Set DROVER_DATA_DIR to a place that may be written."
              .formatted(data),
          e);
    } catch (SQLException e) {
      throw new DroverException(
          ErrorCode.TARGET_UNAVAILABLE,
          e.getErrorCode() == H2_IN_USE
              ? "Another Drover is using the data folder %s. Talk to it with --server URL, or stop it."
                  .formatted(data)
              : "The repository cannot be opened: %s. Check the DROVER_DB_ variables and the data folder."
                  .formatted(RepositoryDriver.dialect().explain(e)),
          e);
    }
  }

  private static void close(Connection unused) {
    try {
      unused.close();
    } catch (SQLException gone) {
      // The service finds out for itself.
    }
  }

  private static String setting(String name, String fallback) {
    return System.getProperty(
        name,
        requireNonNullElse(
            System.getenv(name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_")), fallback));
  }

  private static boolean isSet(String name) {
    return !setting(name, "").isBlank();
  }
}
