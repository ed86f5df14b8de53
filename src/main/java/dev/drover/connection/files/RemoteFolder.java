package dev.drover.connection.files;

import dev.drover.connection.Access;
import dev.drover.connection.RetryLimit;
import dev.drover.record.DroverException;
import dev.drover.record.FileNames;
import dev.drover.record.Values;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.commons.lang3.StringUtils;

/** The files under one connection's URL. Its paths are {@link RemotePaths#normal}. */
public final class RemoteFolder implements AutoCloseable {
  /** A slow server's pace when it copies or joins parts, during which it says nothing. */
  private static final long BYTES_A_SECOND = 10 << 20;

  private final ServerCalls calls;

  public RemoteFolder(String label, FileServerType type, Access access, RetryLimit retries) {
    this.calls = new ServerCalls(label, type, access, retries);
  }

  public boolean showsPartialFiles() {
    return calls.retrying("be reached", FileServer::showsPartialFiles);
  }

  /** The files that match, in name order. */
  public List<RemoteFile> find(String pattern) {
    if (!pattern.contains("*")) {
      return stat(pattern).filter(file -> !file.isFolder()).stream().toList();
    }
    return entries(pattern).stream()
        .filter(file -> !file.isFolder())
        .sorted(Comparator.comparing(RemoteFile::path))
        .toList();
  }

  private List<RemoteFile> entries(String pattern) {
    String parent = RemotePaths.folderOf(pattern);
    List<String> folders =
        parent.contains("*")
            ? entries(parent).stream().filter(RemoteFile::isFolder).map(RemoteFile::path).toList()
            : List.of(parent);
    String start = StringUtils.substringBefore(RemotePaths.nameOf(pattern), "*");
    return folders.stream()
        .flatMap(
            folder ->
                calls
                    .retrying(
                        "list " + Values.quote(folder + "/"), server -> server.list(folder, start))
                    .stream())
        .filter(file -> RemotePaths.matches(pattern, file.path()))
        .toList();
  }

  public Optional<RemoteFile> stat(String path) {
    return calls.retrying("look for " + Values.quote(path), server -> server.stat(path));
  }

  /** As {@link #find} gives it for a pattern. */
  public Optional<RemoteFile> listed(String path) {
    return calls
        .retrying("look for " + Values.quote(path), server -> server.listed(path))
        .filter(file -> !file.isFolder());
  }

  /** False if the file is gone, or is no longer as it was described. */
  public boolean download(RemoteFile file, Path to) {
    return calls.retrying(
        "give " + Values.quote(file.path()),
        server -> {
          // A new file each time, since a call that was given up may still write to its own.
          Files.deleteIfExists(to);
          try (OutputStream out = local(to)) {
            return server.download(file, out);
          }
        });
  }

  /** Its failures are not the server's. */
  private static OutputStream local(Path file) {
    return new ProxyOutputStream(
        new BufferedOutputStream(Uncheck.get(() -> Files.newOutputStream(file)), 1 << 16)) {
      @Override
      protected void handleIOException(IOException e) {
        throw DroverException.from(e);
      }
    };
  }

  /** As {@link FileServer#recover}. It also shows that the server can be reached. */
  public void recover(String path) {
    calls.retrying(
        "be reached",
        server -> {
          server.recover(path);
          return true;
        });
  }

  /** The file appears whole or not at all. {@code lastCheck} runs just before, and may throw. */
  public void replace(String path, Path bytes, Runnable lastCheck) {
    calls.retryingAll(
        "take " + Values.quote(path),
        () -> {
          FileServer.Draft draft =
              calls.once(
                  server -> {
                    server.recover(path);
                    return server.upload(bytes, path);
                  });
          try {
            lastCheck.run();
          } catch (RuntimeException e) {
            discard(draft, e);
            throw e;
          }
          return calls.once(
              server -> {
                draft.publish();
                return true;
              },
              patienceFor(Files.size(bytes)));
        });
  }

  private void discard(FileServer.Draft draft, RuntimeException why) {
    try {
      calls.once(
          server -> {
            draft.discard();
            return true;
          });
    } catch (IOException | DroverException e) {
      why.addSuppressed(e);
    }
  }

  /** A path in that folder with the file's name, and a number if that is taken. */
  public String freePlaceFor(String path, String folder) {
    String name = RemotePaths.nameOf(path);
    if (listed(RemotePaths.join(folder, name)).isEmpty()) {
      return RemotePaths.join(folder, name);
    }
    // A long name is cut to make room for its number.
    String start = StringUtils.getCommonPrefix(name, FileNames.numbered(name, Integer.MAX_VALUE));
    Set<String> taken =
        calls
            .retrying("list " + Values.quote(folder + "/"), server -> server.list(folder, start))
            .stream()
            .map(file -> RemotePaths.nameOf(file.path()))
            .collect(Collectors.toSet());
    String free = name;
    for (int number = 2; taken.contains(free); number++) {
      free = FileNames.numbered(name, number);
    }
    return RemotePaths.join(folder, free);
  }

  public void move(RemoteFile file, String target) {
    calls.retryingAll(
        "move %s to %s".formatted(Values.quote(file.path()), Values.quote(target)),
        () ->
            calls.once(
                server -> {
                  server.move(file, target);
                  return true;
                },
                patienceFor(file.size())));
  }

  private static Duration patienceFor(long bytes) {
    return Duration.ofSeconds(bytes / BYTES_A_SECOND);
  }

  @Override
  public void close() {
    calls.close();
  }
}
