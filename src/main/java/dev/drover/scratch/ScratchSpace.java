package dev.drover.scratch;

import dev.drover.settings.Settings;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.apache.commons.io.FileUtils;

/** This process's share of the scratch folder. A file lock tells the living from the dead. */
@ApplicationScoped
public class ScratchSpace {
  private final Path home;
  private final FileChannel lock;

  ScratchSpace(Settings settings) throws IOException {
    Path root = Files.createDirectories(settings.dataDir().resolve("scratch"));
    removeAbandoned(root);
    home = root.resolve(UUID.randomUUID().toString());
    lock =
        FileChannel.open(
            lockOf(home),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.READ);
    lock.lock();
    Files.createDirectory(home);
  }

  public Scratch open() {
    return new Scratch(home.resolve(UUID.randomUUID().toString()));
  }

  /** For libraries that choose their own file names. */
  public Path home() {
    return home;
  }

  private static void removeAbandoned(Path root) throws IOException {
    try (DirectoryStream<Path> homes = Files.newDirectoryStream(root, Files::isDirectory)) {
      for (Path other : homes) {
        try (FileChannel held =
            FileChannel.open(lockOf(other), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
          if (held.tryLock() != null) {
            remove(other);
          }
        }
      }
    }
  }

  private static Path lockOf(Path home) {
    return home.resolveSibling(home.getFileName() + ".lock");
  }

  private static void remove(Path home) throws IOException {
    FileUtils.deleteQuietly(home.toFile());
    Files.deleteIfExists(lockOf(home));
  }

  @jakarta.annotation.PreDestroy
  void release() throws IOException {
    remove(home);
    lock.close();
  }
}
