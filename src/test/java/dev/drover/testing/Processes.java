package dev.drover.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Assumptions;

/** Child processes and folders that last as long as the tests do. */
public final class Processes {
  static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

  private static final Deque<Process> STARTED = new ConcurrentLinkedDeque<>();
  private static final Deque<AutoCloseable> CLOSED_FIRST = new ConcurrentLinkedDeque<>();
  private static final Path HOME = home();
  private static final Map<Integer, FileLock> PORTS = new HashMap<>();
  private static final FileChannel PORT_LOCKS =
      unchecked(
          () ->
              FileChannel.open(
                  HOME.resolveSibling("drover-test-ports-" + System.getProperty("user.name")),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.WRITE));

  private Processes() {}

  private static Path home() {
    Path home =
        unchecked(
            () ->
                Files.createTempDirectory(
                    "drover-test-",
                    PosixFilePermissions.asFileAttribute(
                        PosixFilePermissions.fromString("rwxr-xr-x"))));
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  CLOSED_FIRST.forEach(Processes::close);
                  STARTED.forEach(Processes::kill);
                  FileUtils.deleteQuietly(home.toFile());
                }));
    return home;
  }

  /** For what needs the servers and folders until it has stopped. */
  static void closeFirst(AutoCloseable resource) {
    CLOSED_FIRST.push(resource);
  }

  private static void close(AutoCloseable resource) {
    try {
      resource.close();
    } catch (Exception e) {
      System.err.println("Could not stop " + resource + ": " + e);
    }
  }

  public static Path folder(String purpose) {
    return unchecked(() -> Files.createTempDirectory(HOME, purpose));
  }

  public static Process start(ProcessBuilder command, Path log) {
    Process process =
        unchecked(
            () ->
                command
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                    .start());
    STARTED.push(process);
    return process;
  }

  public static void kill(Process process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  /** Gives what it printed. */
  public static String run(List<String> command) {
    Path log = folder("log").resolve("log");
    assertThat(
            start(new ProcessBuilder(command).directory(HOME.toFile()), log)
                .onExit()
                .join()
                .exitValue())
        .withFailMessage(() -> command + ": " + read(log))
        .isZero();
    return read(log);
  }

  public static String read(Path file) {
    return unchecked(() -> new String(Files.readAllBytes(file), UTF_8));
  }

  public static List<String> linesIfAny(Path file) {
    return Files.exists(file) ? read(file).lines().toList() : List.of();
  }

  /**
   * A server binds it only seconds later. So it is also locked in a file, or another JVM of the
   * tests could be given it meanwhile, and the two would talk to one server.
   */
  public static synchronized int freePort() {
    return unchecked(
        () -> {
          while (true) {
            try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
              int port = socket.getLocalPort();
              if (!PORTS.containsKey(port)) {
                FileLock lock = PORT_LOCKS.tryLock(port, 1, false);
                if (lock != null) {
                  PORTS.put(port, lock);
                  return port;
                }
              }
            }
          }
        });
  }

  /** The limit only ends a test that hangs; nothing is timed by it. */
  public static void await(String what, Callable<Boolean> condition) {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(3);
    while (!unchecked(condition)) {
      assertThat(System.nanoTime())
          .withFailMessage("Gave up waiting for " + what)
          .isLessThan(deadline);
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(40));
    }
  }

  public static <T> T unchecked(Callable<T> work) {
    try {
      return work.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** Without it, the test is skipped with a notice, or fails under CI. */
  public static Path program(String name, String installedAs) {
    Stream<String> versioned =
        Stream.of(requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]))
            .map(version -> version + "/bin");
    Optional<Path> found =
        Stream.concat(versioned, Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":")))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    if (found.isEmpty()) {
      String notice =
          "%s IS NOT INSTALLED, SO THIS TEST CANNOT RUN. Install the package %s."
              .formatted(name, installedAs);
      assertThat(System.getenv("CI")).withFailMessage(notice).isNotEqualTo("true");
      System.err.println("*** SKIPPED: " + notice + " ***");
      Assumptions.abort(notice);
    }
    return found.orElseThrow();
  }
}
