package dev.drover.trigger;

import dev.drover.connection.RetryLimit;
import dev.drover.connection.files.RemoteFile;
import dev.drover.connection.files.RemoteFolder;
import dev.drover.connection.files.RemotePaths;
import dev.drover.record.ErrorCode;
import dev.drover.repository.ConnectionDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A folder on an SFTP server or in a bucket, as a trigger sees it. No lock is held while the server
 * is called.
 */
final class RemoteWatch implements WatchedFolder {
  private final Supplier<ConnectionDefinition> connection;
  private final Drops drops;
  private final RetryLimit once;
  private @Nullable ConnectionDefinition opened;
  private @Nullable RemoteFolder folder;

  /** The next look is the next try. */
  RemoteWatch(Supplier<ConnectionDefinition> connection, Drops drops, Runnable stopCheck) {
    this.connection = connection;
    this.drops = drops;
    this.once = new RetryLimit(Duration.ZERO, stopCheck, ErrorCode.SOURCE_UNAVAILABLE);
  }

  /** The session is kept, since servers ban clients that sign in again and again. */
  private RemoteFolder folder() {
    ConnectionDefinition now = connection.get();
    if (folder == null || !now.equals(opened)) {
      close();
      folder = now.files(once);
      opened = now;
    }
    return folder;
  }

  @Override
  public Map<String, Supplier<Optional<FileSignature.Stamp>>> find(String pattern) {
    Map<String, Supplier<Optional<FileSignature.Stamp>>> found = new HashMap<>();
    String form = RemotePaths.normal(pattern);
    List<RemoteFile> files =
        form.contains("*") ? folder().find(form) : folder().listed(form).stream().toList();
    files.forEach(
        file ->
            found.put(
                file.path(),
                () -> {
                  RemotePaths.normal(file.path());
                  return Optional.of(stampOf(file));
                }));
    return found;
  }

  private static FileSignature.Stamp stampOf(RemoteFile file) {
    return new FileSignature.Stamp(file.size(), file.time(), file.tag());
  }

  @Override
  public Optional<FileSignature.Stamp> stampOf(String path) {
    return folder().listed(path).map(RemoteWatch::stampOf);
  }

  @Override
  public String contentOf(String path, FileSignature.Stamp stamp) {
    return stamp.version();
  }

  @Override
  public Optional<String> copy(String path, FileSignature.Stamp stamp, Path to) {
    return folder()
            .download(new RemoteFile(path, false, stamp.size(), stamp.time(), stamp.version()), to)
        ? Optional.of(stamp.version())
        : Optional.empty();
  }

  @Override
  public boolean isAway(String path) {
    return false;
  }

  @Override
  public void move(Drop drop, String into, Predicate<Drop> isInPlace) {
    RemoteFolder remote = folder();
    Optional<String> target =
        drops.beginMove(
            drop,
            drop.movingTo == null
                ? remote.freePlaceFor(drop.path, RemotePaths.normal(into))
                : drop.movingTo);
    if (target.isEmpty()) {
      return;
    }
    try {
      RemoteFile file = remote.stat(drop.path).orElse(null);
      if (file != null && isInPlace.test(drop)) {
        remote.move(file, target.get());
        drops.forget(drop);
      }
    } finally {
      drops.endMove(drop);
    }
  }

  @Override
  public void close() {
    if (folder != null) {
      folder.close();
      folder = null;
    }
  }
}
