package dev.drover.trigger;

import dev.drover.definition.Json;
import dev.drover.record.Fingerprint;
import dev.drover.record.Identifiers;
import dev.drover.repository.ClusterLock;
import dev.drover.repository.Content;
import dev.drover.repository.FilesFolder;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.StoredObject;
import dev.drover.run.Runs;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.RunStarter;
import dev.drover.run.queue.RunStatus;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.ScratchSpace;
import dev.drover.sql.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** What all instances agree on about dropped files. They start and move them in turn. */
@ApplicationScoped
@Transactional
public class Drops {
  private final ObjectStore store;
  private final FilesFolder files;
  private final RunStarter starter;
  private final Runs runs;
  private final ScratchSpace scratchSpace;
  private final Database repository;

  Drops(
      ObjectStore store,
      FilesFolder files,
      RunStarter starter,
      Runs runs,
      ScratchSpace scratchSpace,
      Database repository) {
    this.scratchSpace = scratchSpace;
    this.repository = repository;
    this.store = store;
    this.files = files;
    this.starter = starter;
    this.runs = runs;
  }

  List<Drop> knownTo(ArmedTrigger trigger) {
    return Drop.list("watcher", digest(trigger, trigger.definition().file()));
  }

  /**
   * Starts a run with a copy of the file, unless another instance has, or the file has changed
   * again.
   */
  @Transactional(Transactional.TxType.NOT_SUPPORTED)
  void start(ArmedTrigger trigger, String path, FileSignature.Stamp stamp) {
    String run = UUID.randomUUID().toString();
    Content kept = Content.ofDrop(repository, run);
    try (Scratch scratch = scratchSpace.open()) {
      Path copy = scratch.newFile();
      String content = "";
      // A file that cannot be read still gets its run, which fails and says so.
      if (Files.isReadable(files.resolve(path))) {
        content = Fingerprint.of(Uncheck.get(() -> Files.copy(files.resolve(path), copy)));
        kept.replaceWith(copy);
      }
      register(trigger, path, stamp, content, run);
    } finally {
      if (runs.statusOf(run).isEmpty()) {
        repository.transact(kept::delete);
      }
    }
  }

  void register(
      ArmedTrigger trigger, String path, FileSignature.Stamp stamp, String content, String run) {
    ClusterLock.take(RunQueue.TURN);
    Optional<Drop> known = Drop.findByIdOptional(digest(trigger, path));
    Optional<StoredObject> task = trigger.current(store);
    if (task.isPresent()
        && known
            .filter(earlier -> FileSignature.parse(earlier.signature).matches(stamp, () -> content))
            .isEmpty()
        && FileSignature.Stamp.of(files.resolve(path)).equals(Optional.of(stamp))) {
      Drop drop = known.orElseGet(Drop::new);
      drop.run =
          starter.fire(
              task.get(),
              trigger.definition(),
              new RunStarter.Firing(Instant.now(), Json.object(), path, 0, "file " + path, null),
              run);

      drop.id = digest(trigger, path);
      drop.watcher = digest(trigger, trigger.definition().file());
      drop.path = path;
      drop.signature = new FileSignature(stamp.size(), stamp.time(), content).toString();
      drop.persist();
    }
  }

  /** Moves a file whose run has ended, and then forgets it. True if it is to stay where it is. */
  boolean tidy(ArmedTrigger trigger, Drop seen, Predicate<Drop> isInPlace) {
    RunStatus status = runs.statusOf(seen.run).orElse(null);
    String folder =
        status == RunStatus.FAILED
            ? trigger.definition().moveFailedTo()
            : status == RunStatus.SUCCEEDED || status == RunStatus.PARTIAL
                ? trigger.definition().moveTo()
                : null;
    if (folder == null) {
      // A run that failed or was cancelled may yet be resumed, and succeed.
      return status == null || (status.hasEnded() && trigger.definition().moveTo() == null);
    }
    // An upload between the look and the move would be moved without having been loaded.
    ClusterLock.take(FilesFolder.TURN);
    ClusterLock.take(RunQueue.TURN);
    Drop drop = Drop.findById(seen.id);
    if (drop != null && drop.run.equals(seen.run) && isInPlace.test(drop)) {
      files.moveInto(folder, drop.path);
      drop.delete();
    }
    return false;
  }

  /** Unless the file has started another run meanwhile. */
  void forget(Drop seen) {
    ClusterLock.take(RunQueue.TURN);
    Drop.delete("id = ?1 and run = ?2", seen.id, seen.run);
  }

  private static String digest(ArmedTrigger trigger, @Nullable String path) {
    return DigestUtils.sha256Hex(Identifiers.fold(trigger.task()) + "/" + path);
  }
}
