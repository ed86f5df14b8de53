package dev.drover.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The packaged service in a process of its own, with the heap that the manual promises is enough.
 */
public final class Instance implements Service, AutoCloseable {
  private final Map<String, String> environment;
  private final int port = Processes.freePort();
  private final Path log = Processes.folder("log").resolve("log");
  private final Process process;

  /** Instances with the same environment share a repository and its folders. */
  public Instance(Map<String, String> environment) {
    this(command(environment, "serve"));
  }

  public Instance(ProcessBuilder serve) {
    this.environment = serve.environment();
    serve.environment().put("QUARKUS_HTTP_PORT", "" + port);
    process = Processes.start(serve, log);
    Processes.await("the service", this::isReady);
  }

  /** The classes that one load needs, archived. It takes two fifths off each later start. */
  private static final class SharedClasses {
    static final Path ARCHIVE = Processes.unchecked(SharedClasses::archive);

    /** The tests' JVMs share it, since it is slow to make. */
    private static Path archive() throws IOException {
      Path jar = Path.of(System.getProperty("drover.jar"));
      Path archive = jar.getParent().resolveSibling("tests.jsa");
      try (FileChannel turn =
          FileChannel.open(
              archive.resolveSibling("tests.jsa.lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE)) {
        turn.lock();
        if (archive.toFile().lastModified() <= jar.toFile().lastModified()) {
          Path home = Processes.folder("classes");
          Path draft = archive.resolveSibling("tests.jsa.new");
          Processes.start(
                  command(
                      "-XX:ArchiveClassesAtExit=" + draft,
                      Map.of("DROVER_DATA_DIR", home.resolve("data").toString()),
                      "run",
                      "examples/sales"),
                  home.resolve("log"))
              .onExit()
              .join();
          // Not every JVM can make one.
          if (Files.exists(draft)) {
            Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
          }
        }
      }
      return archive;
    }
  }

  public static ProcessBuilder command(Map<String, String> environment, String... arguments) {
    return command("-XX:SharedArchiveFile=" + SharedClasses.ARCHIVE, environment, arguments);
  }

  private static ProcessBuilder command(
      String classArchive, Map<String, String> environment, String... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(
            Stream.concat(
                    Stream.of(
                        System.getProperty("java.home") + "/bin/java",
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseParallelGC",
                        classArchive,
                        "-jar",
                        System.getProperty("drover.jar")),
                    Stream.of(arguments))
                .toList());
    command
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("DROVER_") || name.startsWith("QUARKUS_"));
    command.environment().putAll(Map.of("TZ", "Europe/Berlin", "LC_ALL", "C.UTF-8"));
    command.environment().putAll(environment);
    return command;
  }

  private boolean isReady() {
    assertThat(process.isAlive()).withFailMessage(this::log).isTrue();
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected() && request().get("/q/health/ready").statusCode() == 200;
    } catch (IOException notYet) {
      return false;
    }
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

  public void signal(String name) {
    Processes.run(List.of("sh", "-c", "kill -" + name + " " + process.pid()));
  }

  /** After a full collection: a line for each class, with its instances and bytes, then a total. */
  public List<String> liveObjects() {
    return Processes.run(
            List.of(
                System.getProperty("java.home") + "/bin/jcmd",
                "" + process.pid(),
                "GC.class_histogram"))
        .strip()
        .lines()
        .toList();
  }

  public void awaitExit() {
    process.onExit().join();
  }

  @Override
  public void close() {
    Processes.kill(process);
  }
}
