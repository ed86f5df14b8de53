package dev.drover.testing.remote;

import dev.drover.testing.Drover;
import dev.drover.testing.Processes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** A real server on loopback, behind a {@link FaultyProxy}, whose files lie in a folder. */
public abstract class FileHost {
  protected final Path home = Processes.folder("host");
  protected final int port = Processes.freePort();
  public final FaultyProxy proxy = new FaultyProxy(port);

  protected FileHost() {
    Processes.unchecked(() -> Files.createDirectories(path("")));
  }

  /** Of a connection to it. */
  public abstract String keys();

  public abstract void stop();

  public abstract void start();

  public final Path path(String name) {
    return home.resolve("bucket/root").resolve(name);
  }

  /** It appears whole. */
  public void put(String name, String text) {
    Processes.unchecked(
        () -> {
          Path draft = Files.writeString(home.resolve(Drover.name(".draft")), text);
          Files.createDirectories(path(name).getParent());
          return Files.move(draft, path(name), StandardCopyOption.ATOMIC_MOVE);
        });
  }

  /** Hidden ones too. */
  public final List<String> namesIn(String folder) {
    return Stream.ofNullable(path(folder).toFile().list()).flatMap(Stream::of).sorted().toList();
  }
}
