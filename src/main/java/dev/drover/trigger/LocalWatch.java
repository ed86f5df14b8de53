package dev.drover.trigger;

import static java.util.Objects.requireNonNull;

import dev.drover.format.NamedFile;
import dev.drover.record.Fingerprint;
import dev.drover.repository.FilesFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;

/** The files folder, as a trigger sees it. */
record LocalWatch(FilesFolder files, Drops drops) implements WatchedFolder {
  @Override
  public Map<String, Supplier<Optional<FileSignature.Stamp>>> find(String pattern) {
    Map<String, Supplier<Optional<FileSignature.Stamp>>> found = new HashMap<>();
    for (NamedFile file : files.find(pattern)) {
      found.put(
          file.name(),
          () -> {
            FilesFolder.requireDecodableName(file);
            return FileSignature.Stamp.of(file.path());
          });
    }
    return found;
  }

  @Override
  public Optional<FileSignature.Stamp> stampOf(String path) {
    return FileSignature.Stamp.of(files.resolve(path));
  }

  @Override
  public String contentOf(String path, FileSignature.Stamp stamp) {
    return Fingerprint.of(files.resolve(path));
  }

  /** A file that cannot be read still gets its run, which fails and says so. */
  @Override
  public Optional<String> copy(String path, FileSignature.Stamp stamp, Path to) {
    return Optional.of(
        Files.isReadable(files.resolve(path))
            ? Fingerprint.of(Uncheck.get(() -> Files.copy(files.resolve(path), to)))
            : "");
  }

  /** A mount point without its volume is an empty folder, for however long that takes. */
  @Override
  public boolean isAway(String path) {
    Path folder = requireNonNull(files.resolve(path).getParent());
    return Files.notExists(folder) || Uncheck.get(() -> PathUtils.isEmptyDirectory(folder));
  }

  @Override
  public void move(Drop drop, String folder, Predicate<Drop> isInPlace) {
    drops.moveInTurn(drop, isInPlace, () -> files.moveInto(folder, drop.path));
  }

  @Override
  public void close() {}
}
