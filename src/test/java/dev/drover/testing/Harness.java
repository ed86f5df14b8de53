package dev.drover.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.cli.Main;
import io.quarkus.bootstrap.app.QuarkusBootstrap;
import io.quarkus.bootstrap.app.RunningQuarkusApplication;
import io.quarkus.bootstrap.app.StartupAction;
import io.quarkus.paths.PathList;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.FutureTask;

/**
 * The whole application, started once in this JVM from the compiled classes. It is not a {@code
 * QuarkusTest}, so that a test stays plain JUnit and drives it just as it would drive the jar.
 */
public final class Harness implements Service {
  /** H2, unless Maven is given {@code -Drepository=MARIADB}. */
  public static final Repository REPOSITORY =
      Repository.valueOf(System.getProperty("repository", "H2"));

  private static final FutureTask<Drover> START = new FutureTask<>(() -> new Drover(new Harness()));

  private final Map<String, String> environment = REPOSITORY.fresh();
  private final int port = Processes.freePort();
  private final ClassLoader classes;
  private final Path log = Processes.folder("log").resolve("log");

  /** Tests share it, so they take the names of their objects from {@link Drover#name}. */
  public static Drover drover() {
    START.run();
    return Processes.unchecked(START::get);
  }

  /** Makes one with the application's own copy of the class, so that it shares its statics. */
  public static AutoCloseable within(Class<? extends AutoCloseable> kind) throws Exception {
    return ((Harness) drover().service())
        .classes
        .loadClass(kind.getName())
        .asSubclass(AutoCloseable.class)
        .getConstructor()
        .newInstance();
  }

  private Harness() throws Exception {
    assertThat(System.getenv().keySet())
        .as("settings that would reach the application under test; unset them")
        .noneMatch(name -> name.matches("(DROVER|QUARKUS)_(?!SECRET_|VAR_).*"));
    // As Main does.
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    Locale.setDefault(Locale.ROOT);
    // For the driver and the fixtures, which read them before or outside the configuration.
    environment.forEach(System::setProperty);

    ClassLoader own = Thread.currentThread().getContextClassLoader();
    try {
      StartupAction startup = build();
      startup.overrideConfig(settings());
      classes = startup.getClassLoader();
      Thread.currentThread().setContextClassLoader(classes);
      RunningQuarkusApplication application = startup.run();
      Processes.closeFirst(application);
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  /** With the tests' classes, so that a test can add a bean. */
  private static StartupAction build() throws Exception {
    Path classes = Jars.folderOf(Main.class);
    return QuarkusBootstrap.builder()
        .setMode(QuarkusBootstrap.Mode.TEST)
        .setIsolateDeployment(true)
        .setFlatClassPath(true)
        .setProjectRoot(Path.of("").toAbsolutePath())
        .setTargetDirectory(Processes.folder("build"))
        .setApplicationRoot(PathList.of(Jars.folderOf(Harness.class), classes))
        .build()
        .bootstrap()
        .createAugmentor()
        .createInitialRuntimeApplication();
  }

  private Map<String, String> settings() {
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "drover.data-dir",
                dataFolder().toString(),
                "drover.retry-for",
                environment.get("DROVER_RETRY_FOR"),
                "quarkus.http.test-port",
                "" + port,
                "quarkus.log.console.enabled",
                "false",
                "quarkus.log.file.enabled",
                "true",
                "quarkus.log.file.json.enabled",
                "false",
                "quarkus.log.file.rotation.max-file-size",
                "1G",
                "quarkus.log.file.path",
                log.toString()));
    if (REPOSITORY == Repository.H2) {
      // As the serve command does.
      settings.put("quarkus.datasource.jdbc.validate-on-borrow", "true");
      settings.put("quarkus.datasource.rows.jdbc.validate-on-borrow", "true");
    }
    return settings;
  }

  @Override
  public String url() {
    return "http://127.0.0.1:" + port;
  }

  @Override
  public Map<String, String> environment() {
    return environment;
  }

  @Override
  public String log() {
    return Processes.read(log);
  }
}
