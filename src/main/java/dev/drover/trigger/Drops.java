package dev.drover.trigger;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Json;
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
import dev.drover.run.queue.StoredRun;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.ScratchSpace;
import dev.drover.sql.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** What all instances agree on about dropped files. They start and move them in turn. */
@ApplicationScoped
@Transactional
public class Drops {
  private static final Duration MOVE_LEASE = Duration.ofSeconds(30);

  private final ObjectStore store;
  private final RunStarter starter;
  private final Runs runs;
  private final ScratchSpace scratchSpace;
  private final Database repository;

  Drops(
      ObjectStore store,
      RunStarter starter,
      Runs runs,
      ScratchSpace scratchSpace,
      Database repository) {
    this.scratchSpace = scratchSpace;
    this.repository = repository;
    this.store = store;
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
  void start(ArmedTrigger trigger, WatchedFolder folder, String path, FileSignature.Stamp stamp) {
    String run = UUID.randomUUID().toString();
    Content kept = Content.ofDrop(repository, run);
    try (Scratch scratch = scratchSpace.open()) {
      Path copy = scratch.newFile();
      long latest = latestRun();
      Optional<FileSignature> signature =
          folder
              .copy(path, stamp, copy)
              .map(content -> new FileSignature(stamp.size(), stamp.time(), content));
      // In this order: a file is moved before it is forgotten, so one that is unknown and still
      // there is new.
      if (signature.isPresent()
          && !isKnown(trigger, path, stamp, signature.get().content())
          && folder.stampOf(path).equals(Optional.of(stamp))) {
        if (Files.exists(copy)) {
          kept.replaceWith(copy);
        }
        register(trigger, path, signature.get(), latest, run);
      }
    } finally {
      if (runs.statusOf(run).isEmpty()) {
        repository.transact(kept::delete);
      }
    }
  }

  /** Its number, or 0. */
  long latestRun() {
    // Runs are numbered in this turn, so none with a lower number can be still to come.
    ClusterLock.take(RunQueue.TURN);
    return StoredRun.getEntityManager()
        .createQuery("select coalesce(max(number), 0) from StoredRun", Long.class)
        .getSingleResult();
  }

  boolean isKnown(ArmedTrigger trigger, String path, FileSignature.Stamp stamp, String content) {
    return Drop.<Drop>findByIdOptional(digest(trigger, path))
        .filter(earlier -> FileSignature.parse(earlier.signature).matches(stamp, () -> content))
        .isPresent();
  }

  /** Does nothing if the path has started a run since the latest that was seen. */
  void register(
      ArmedTrigger trigger, String path, FileSignature signature, long latest, String run) {
    ClusterLock.take(RunQueue.TURN);
    Optional<Drop> known = Drop.findByIdOptional(digest(trigger, path));
    Optional<StoredObject> task = trigger.current(store);
    if (task.isPresent()
        && StoredRun.count(
                "number > ?1 and foldedTask = ?2 and droppedFile = ?3",
                latest,
                Identifiers.fold(trigger.task()),
                path)
            == 0) {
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
      drop.signature = signature.toString();
      drop.movingTo = null;
      drop.persist();
    }
  }

  /** Moves a file whose run has ended, and then forgets it. True if it is to stay where it is. */
  @Transactional(Transactional.TxType.NOT_SUPPORTED)
  boolean tidy(ArmedTrigger trigger, WatchedFolder watched, Drop seen, Predicate<Drop> isInPlace) {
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
    watched.move(seen, folder, isInPlace);
    return false;
  }

  /** For a move that takes no time. */
  void moveInTurn(Drop seen, Predicate<Drop> isInPlace, Runnable move) {
    // An upload between the look and the move would be moved without having been loaded.
    ClusterLock.take(FilesFolder.TURN);
    ClusterLock.take(RunQueue.TURN);
    Drop drop = Drop.findById(seen.id);
    if (drop != null && drop.run.equals(seen.run) && isInPlace.test(drop)) {
      move.run();
      drop.delete();
    }
  }

  /**
   * Gives where to move it, which an earlier try may have settled. Empty if another instance is at
   * it.
   */
  Optional<String> beginMove(Drop seen, String target) {
    ClusterLock.take(RunQueue.TURN);
    Drop drop = Drop.findById(seen.id);
    if (drop == null
        || !drop.run.equals(seen.run)
        || drop.movingUntil > System.currentTimeMillis()) {
      return Optional.empty();
    }
    drop.movingUntil = System.currentTimeMillis() + MOVE_LEASE.toMillis();
    drop.movingTo = requireNonNullElse(drop.movingTo, target);
    return Optional.of(drop.movingTo);
  }

  void endMove(Drop seen) {
    Drop.update("movingUntil = 0 where id = ?1", seen.id);
  }

  /** Unless the file has started another run meanwhile. */
  void forget(Drop seen) {
    ClusterLock.take(RunQueue.TURN);
    Drop.delete("id = ?1 and run = ?2", seen.id, seen.run);
  }

  private static String digest(ArmedTrigger trigger, @Nullable String path) {
    String connection = trigger.definition().connection();
    return DigestUtils.sha256Hex(
        Identifiers.fold(trigger.task() + (connection == null ? "" : ":" + connection))
            + "/"
            + path);
  }
}
