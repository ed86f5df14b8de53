package dev.drover.testing;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A real database server of the tests' own, started when it is first needed. */
public enum SqlServer {
  MARIADB("mariadb", "mariadb-server", "mariadbd"),
  /** Found by a program that MariaDB lacks, since both have a mysqld. */
  MYSQL("mysql", "mysql-server from conda-forge", "ibd2sdi"),
  POSTGRESQL("postgresql", "postgresql", "initdb");

  public static final String USER = "drover";
  public static final String PASSWORD = "not-in-any-reply";

  private static final Map<SqlServer, Running> RUNNING = new EnumMap<>(SqlServer.class);
  private static final AtomicInteger DATABASES = new AtomicInteger();

  /** One database of a server. */
  public record Schema(String url) {
    public Connection connect() {
      return Processes.unchecked(
          () ->
              DriverManager.getConnection(
                  url.replaceFirst("^jdbc:mysql:([^?]*).*", "jdbc:mariadb:$1?sslMode=trust"),
                  USER,
                  PASSWORD));
    }

    /** Whether any session of its server waits for another's row or table. */
    public boolean hasLockWait() {
      return tableWaits() > 0
          || !sql(url.startsWith("jdbc:postgresql")
                  ? "SELECT 1 FROM pg_locks WHERE NOT granted"
                  : "SHOW GLOBAL STATUS WHERE Variable_name = 'Innodb_row_lock_current_waits' AND"
                      + " Value > 0")
              .isEmpty();
    }

    /** How many sessions wait for a whole table. */
    public int tableWaits() {
      return sql(url.startsWith("jdbc:postgresql")
              ? "SELECT 1 FROM pg_locks WHERE NOT granted AND locktype = 'relation'"
              : "SELECT 1 FROM information_schema.processlist WHERE state LIKE '%metadata lock'")
          .size();
    }

    /** MariaDB tells a table from one that takes its place by the second in which it was made. */
    public void awaitSureStamp(String table) {
      Processes.await(
          "the table's second to pass",
          () ->
              url.startsWith("jdbc:postgresql")
                  || !sql("SELECT 1 FROM information_schema.tables WHERE table_name = '%s' AND create_time < NOW() - INTERVAL 1 SECOND"
                          .formatted(table))
                      .isEmpty());
    }

    /** Runs statements, and gives the rows of the last with | between their values. */
    public List<String> sql(String... statements) {
      return Processes.unchecked(
          () -> {
            List<String> rows = new ArrayList<>();
            try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
              for (String sql : statements) {
                ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
                rows.clear();
                while (result != null && result.next()) {
                  StringJoiner row = new StringJoiner("|");
                  for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(requireNonNullElse(result.getString(column), ""));
                  }
                  rows.add(row.toString());
                }
              }
            }
            return rows;
          });
    }
  }

  private final String scheme;
  private final String installedAs;
  private final String program;

  SqlServer(String scheme, String installedAs, String program) {
    this.scheme = scheme;
    this.installedAs = installedAs;
    this.program = program;
  }

  public synchronized Schema newDatabase() {
    int port = RUNNING.computeIfAbsent(this, server -> install()).port();
    String name = "db" + DATABASES.incrementAndGet();
    administration(port).sql("CREATE DATABASE " + name);
    return new Schema("jdbc:%s://127.0.0.1:%d/%s".formatted(scheme, port, name));
  }

  private Schema administration(int port) {
    return new Schema(
        "jdbc:%s://127.0.0.1:%d/%s"
            .formatted(scheme, port, this == POSTGRESQL ? "postgres" : "mysql"));
  }

  private record Running(ProcessBuilder command, int port, Process process) {}

  public synchronized void crashAndRestart() {
    Running running = RUNNING.get(this);
    List<ProcessHandle> children = running.process().descendants().toList();
    Processes.kill(running.process());
    // PostgreSQL does not start while the process that its lock file names is still there.
    Processes.await("the server to end", () -> children.stream().noneMatch(ProcessHandle::isAlive));
    RUNNING.put(this, start(running.command(), running.port()));
  }

  private Running install() {
    Path programs = Processes.program(program, installedAs).getParent();
    Path home = Processes.folder(scheme);
    int port = Processes.freePort();
    return start(
        new ProcessBuilder(
                Processes.unchecked(
                    () ->
                        switch (this) {
                          case MARIADB -> mariadb(programs, home, port);
                          case MYSQL -> mysql(programs, home, port);
                          case POSTGRESQL -> postgresql(programs, home, port);
                        }))
            .directory(home.toFile()),
        port);
  }

  private Running start(ProcessBuilder command, int port) {
    Path home = command.directory().toPath();
    Process server = Processes.start(command, home.resolve("log"));
    Processes.await(
        name(),
        () -> {
          assertThat(server.isAlive())
              .withFailMessage(() -> Processes.read(home.resolve("log")))
              .isTrue();
          try {
            return !administration(port).sql("SELECT 1").isEmpty();
          } catch (IllegalStateException notYet) {
            return false;
          }
        });
    return new Running(command, port, server);
  }

  private static List<String> mariadb(Path programs, Path home, int port) throws IOException {
    List<String> options = join(storedIn(home), List.of("--debug-no-sync"), List.of());
    Processes.run(join(List.of("mariadb-install-db"), options, List.of("--skip-test-db")));
    return join(List.of(programs.resolve("mariadbd").toString()), options, listening(home, port));
  }

  private static List<String> mysql(Path programs, Path home, int port) throws IOException {
    List<String> server =
        join(List.of(programs.resolve("mysqld").toString()), storedIn(home), List.of());
    Processes.run(join(server, List.of("--initialize-insecure"), List.of()));
    return join(
        server,
        listening(home, port),
        List.of("--mysqlx=OFF", "--skip-log-bin", "--performance-schema=OFF"));
  }

  private static List<String> storedIn(Path home) {
    return List.of(
        "--no-defaults",
        "--datadir=" + home.resolve("data"),
        "--user=" + System.getProperty("user.name"),
        // A commit still survives the death of the server, which is all that tests cause.
        "--innodb-flush-log-at-trx-commit=2",
        "--innodb-flush-method=nosync",
        "--innodb-doublewrite=0");
  }

  private static List<String> listening(Path home, int port) throws IOException {
    Path grants =
        Files.writeString(
            home.resolve("init.sql"),
            "CREATE USER IF NOT EXISTS %1$s@'127.0.0.1' IDENTIFIED BY '%2$s';\nGRANT ALL ON *.* TO %1$s@'127.0.0.1' WITH GRANT OPTION;\n"
                .formatted(USER, PASSWORD));
    return List.of(
        "--port=" + port,
        "--bind-address=127.0.0.1",
        "--skip-name-resolve",
        "--socket=" + home.resolve("s"),
        "--init-file=" + grants);
  }

  private static List<String> postgresql(Path programs, Path home, int port) throws IOException {
    // It refuses to run as root.
    List<String> asUser =
        Processes.IS_ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of();
    Path password = Files.writeString(home.resolve("password"), PASSWORD);
    if (Processes.IS_ROOT) {
      Processes.run(List.of("chown", "-R", "postgres", home.toString()));
    }
    Processes.run(
        join(
            asUser,
            List.of(programs.resolve("initdb").toString(), "-D", home + "/data", "-U", USER),
            List.of("-A", "md5", "--pwfile=" + password, "-E", "UTF8", "--locale=C", "--no-sync")));
    return join(
        asUser,
        List.of(programs.resolve("postgres").toString(), "-D", home + "/data"),
        List.of("-p", "" + port, "-h", "127.0.0.1", "-k", "", "-c", "fsync=off"));
  }

  private static List<String> join(List<String> first, List<String> second, List<String> third) {
    return Stream.of(first, second, third).flatMap(List::stream).toList();
  }
}
