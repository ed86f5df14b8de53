package dev.drover.store;

import dev.drover.connection.RetryLimit;
import dev.drover.connection.RetryPauses;
import dev.drover.connection.files.RemoteFile;
import dev.drover.connection.files.RemoteFolder;
import dev.drover.connection.files.RemotePaths;
import dev.drover.format.NamedFile;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fingerprint;
import dev.drover.record.Values;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.repository.StalePlan;
import dev.drover.step.DryRunState;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Sink;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The files behind a connection. Each is copied whole before it is read.
 *
 * @param settle how long a file must have stood still, on a server that shows it while it is
 *     written
 */
public record RemoteStore(ConnectionDefinition connection, Duration settle, KnownContent known)
    implements FileStore {

  /** A server's clock may be wrong by its time zone, and so make a growing file look old. */
  private static final Duration MOST_CLOCK_ERROR = Duration.ofDays(1);

  private static final Duration WATCH = Duration.ofSeconds(2);

  /** For writing. */
  public RemoteStore(ConnectionDefinition connection) {
    this(connection, Duration.ZERO, KnownContent.NONE);
  }

  /**
   * The files that the run sees in place of the server's: the one that started it, and what a dry
   * run has written.
   */
  private Map<String, Path> copies(Workspace workspace) {
    Map<String, Path> byPlace = new HashMap<>(workspace.run().droppedFiles());
    Optional.ofNullable(workspace.dryRunState())
        .ifPresent(dryRun -> byPlace.putAll(dryRun.remoteFiles()));
    String root = connection.placeOf("");
    Map<String, Path> byName = new TreeMap<>();
    byPlace.forEach(
        (place, bytes) -> {
          if (place.startsWith(root)) {
            byName.put(place.substring(root.length()), bytes);
          }
        });
    return byName;
  }

  @Override
  public List<NamedFile> match(String given, Workspace workspace) {
    String pattern = RemotePaths.normal(given);
    Map<String, Path> files = copies(workspace);
    // A * in a dropped file's name is no pattern.
    boolean isCopy = files.containsKey(pattern);
    files
        .keySet()
        .removeIf(name -> isCopy ? !name.equals(pattern) : !RemotePaths.matches(pattern, name));
    if (!isCopy) {
      fetch(pattern, files, workspace);
    }
    files.forEach(
        (name, bytes) -> workspace.run().readings().read(placeOf(name, workspace), bytes));
    return files.entrySet().stream()
        .map(file -> new NamedFile(file.getValue(), file.getKey()))
        .toList();
  }

  private void fetch(String pattern, Map<String, Path> files, Workspace workspace) {
    RetryLimit retries = workspace.retries(ErrorCode.SOURCE_UNAVAILABLE);
    try (RemoteFolder folder = connection.files(retries)) {
      List<RemoteFile> found = folder.find(pattern);
      Instant seen = Instant.now();
      if (found.isEmpty() && files.isEmpty()) {
        throw new DroverException(
            ErrorCode.FILE_NOT_FOUND,
            "There is no file %s on %s. Check the path, upper and lower case included."
                .formatted(Values.quote(pattern), connection.label()));
      }
      for (RemoteFile file : found) {
        if (!files.containsKey(file.path())
            && (file.tag().isEmpty() || !known.has(file.path(), file.tag()))) {
          Path copy = workspace.scratch().newFile();
          downloadWhole(folder, file, seen, copy, retries);
          files.put(file.path(), copy);
        }
      }
    }
  }

  /** It waits for an upload that is going on, for as long as it would for a server that is away. */
  private void downloadWhole(
      RemoteFolder folder, RemoteFile first, Instant firstSeen, Path copy, RetryLimit retries) {
    RetryPauses pauses = new RetryPauses(retries);
    Duration stillness = folder.showsPartialFiles() ? settle : Duration.ZERO;
    RemoteFile file = first;
    for (Instant seen = firstSeen; ; seen = Instant.now()) {
      // The server's times are in whole seconds, and its clock may be ahead.
      RetryPauses.waitUntil(
          Collections.min(List.of(file.time().plusSeconds(1), seen)).plus(stillness),
          retries.stopCheck());
      Instant watched = seen.plus(Collections.min(List.of(stillness, WATCH)));
      if (folder.download(file, copy) && staysUntil(watched, folder, file, retries)) {
        return;
      }
      file = folder.stat(file.path()).orElse(null);
      if (file == null || !first.tag().isEmpty() || !pauses.waitAtLeast(Duration.ZERO)) {
        throw new DroverException(
            ErrorCode.SOURCE_CHANGED,
            "%s on %s was being written, replaced or removed while the run fetched it. Start the run again once the file is complete."
                .formatted(Values.quote(first.path()), connection.label()));
      }
    }
  }

  /** Some servers remove a file once it has been fetched. */
  private static boolean staysUntil(
      Instant end, RemoteFolder folder, RemoteFile file, RetryLimit retries) {
    if (!Instant.now().isBefore(end) || file.time().isBefore(end.minus(MOST_CLOCK_ERROR))) {
      return true;
    }
    RetryPauses.waitUntil(end, retries.stopCheck());
    return folder.stat(file.path()).map(file::equals).orElse(true);
  }

  @Override
  public String placeOf(String name, Workspace workspace) {
    return connection.placeOf(name);
  }

  private RemoteFolder forWriting(Workspace workspace) {
    return connection.files(workspace.retries(ErrorCode.TARGET_UNAVAILABLE));
  }

  @Override
  public void prepare(String name, Workspace workspace) {
    try (RemoteFolder folder = forWriting(workspace)) {
      if (workspace.dryRunState() == null) {
        folder.recover(RemotePaths.normal(name));
      }
    }
  }

  @Override
  public @Nullable Path current(String name, Workspace workspace) {
    Path unwritten =
        workspace.dryRunState() == null
            ? null
            : workspace.dryRunState().remoteFiles().get(placeOf(name, workspace));
    if (unwritten != null) {
      return unwritten;
    }
    try (RemoteFolder folder = forWriting(workspace)) {
      RemoteFile file = folder.stat(RemotePaths.normal(name)).orElse(null);
      if (file == null) {
        return null;
      } else if (file.isFolder()) {
        throw new DroverException(
            ErrorCode.PATH_NOT_ALLOWED, Values.quote(name) + " is a folder. Name a file in it.");
      }
      Path copy = workspace.scratch().newFile();
      if (!folder.download(file, copy)) {
        throw new StalePlan(name);
      }
      return copy;
    }
  }

  @Override
  public String versionOf(@Nullable Path current) {
    return current == null ? "none" : Fingerprint.of(current);
  }

  @Override
  public void replace(
      String name, Path bytes, Runnable check, Sink.Checkpoint fence, Workspace workspace) {
    try (RemoteFolder folder = forWriting(workspace)) {
      folder.replace(
          RemotePaths.normal(name),
          bytes,
          () -> {
            check.run();
            fence.saveAlone(workspace.repository());
          });
    }
    workspace.run().droppedFiles().remove(placeOf(name, workspace));
  }

  @Override
  public void replaceInDryRun(String name, Path bytes, DryRunState dryRun, Workspace workspace) {
    dryRun.keepRemoteFile(placeOf(name, workspace), bytes);
  }
}
