package dev.drover.trigger;

import dev.drover.definition.Json;
import dev.drover.record.Identifiers;
import dev.drover.repository.FilesFolder;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.StoredObject;
import dev.drover.repository.Turn;
import dev.drover.run.RunQueue;
import dev.drover.run.RunStarter;
import dev.drover.run.RunStatus;
import dev.drover.run.Runs;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** What all instances agree on about dropped files. They start and move them in turn. */
@ApplicationScoped
@Transactional
public class Drops {
  private final ObjectStore store;
  private final FilesFolder files;
  private final RunStarter starter;
  private final Runs runs;

  Drops(ObjectStore store, FilesFolder files, RunStarter starter, Runs runs) {
    this.store = store;
    this.files = files;
    this.starter = starter;
    this.runs = runs;
  }

  /**
   * Empty if the file is gone. The device is left out, since each machine numbers a shared volume
   * its own way.
   */
  static Optional<String> signatureOf(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return Optional.of(
          attributes.size()
              + " "
              + attributes.lastModifiedTime()
              + " "
              + String.valueOf(attributes.fileKey()).replaceFirst("dev=\\w+", ""));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Drop> knownTo(ArmedTrigger trigger) {
    return Drop.list("watcher", digest(trigger, trigger.definition().file()));
  }

  /** Starts a run, unless another instance has, or the file has changed again. */
  void start(ArmedTrigger trigger, String path, String signature) {
    Turn.take(RunQueue.TURN);
    Drop drop = Drop.<Drop>findByIdOptional(digest(trigger, path)).orElseGet(Drop::new);
    Optional<StoredObject> task = trigger.current(store);
    if (task.isPresent() && !signature.equals(drop.signature) && isAt(path, signature)) {
      drop.run =
          starter.fire(
              task.get(),
              trigger.definition(),
              new RunStarter.Firing(Instant.now(), Json.object(), path, 0, "file " + path, null));
      drop.id = digest(trigger, path);
      drop.watcher = digest(trigger, trigger.definition().file());
      drop.path = path;
      drop.signature = signature;
      drop.persist();
    }
  }

  /**
   * Moves a file whose run has ended, and forgets one that is gone. True if it is to stay where it
   * is.
   */
  boolean tidy(ArmedTrigger trigger, Drop seen, boolean looksUnchanged) {
    RunStatus status = runs.statusOf(seen.run).orElse(null);
    String folder =
        status == RunStatus.FAILED
            ? trigger.definition().moveFailedTo()
            : status == RunStatus.SUCCEEDED || status == RunStatus.PARTIAL
                ? trigger.definition().moveTo()
                : null;
    if (looksUnchanged && folder == null) {
      // A run that failed or was cancelled may yet be resumed, and succeed.
      return status == null || (status.hasEnded() && trigger.definition().moveTo() == null);
    }
    Turn.take(RunQueue.TURN);
    Drop drop = Drop.findById(seen.id);
    if (drop != null && drop.run.equals(seen.run)) {
      boolean isThere = isAt(drop.path, drop.signature);
      if (isThere && folder != null) {
        files.moveInto(folder, drop.path);
      }
      if (!isThere || folder != null) {
        drop.delete();
      }
    }
    return false;
  }

  private boolean isAt(String path, String signature) {
    return signatureOf(files.resolve(path)).filter(signature::equals).isPresent();
  }

  private static String digest(ArmedTrigger trigger, @Nullable String path) {
    return DigestUtils.sha256Hex(Identifiers.fold(trigger.task()) + "/" + path);
  }
}
