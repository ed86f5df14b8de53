package dev.drover.trigger;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Where a trigger's files are dropped. */
interface WatchedFolder extends AutoCloseable {
  /** By path, how to get the stamp of each match. That is empty for one that has gone. */
  Map<String, Supplier<Optional<FileSignature.Stamp>>> find(String pattern);

  Optional<FileSignature.Stamp> stampOf(String path);

  /** As {@link FileSignature#content}. */
  String contentOf(String path, FileSignature.Stamp stamp);

  /** Gives its content, or nothing if it has changed. A file that cannot be read has no copy. */
  Optional<String> copy(String path, FileSignature.Stamp stamp, Path to);

  /** Whether the file may be missing only because its volume is. */
  boolean isAway(String path);

  /** Moves the file and forgets it, unless another instance does. */
  void move(Drop drop, String folder, Predicate<Drop> isInPlace);

  @Override
  void close();
}
