package dev.drover.run;

import static java.util.Objects.requireNonNullElse;

import dev.drover.format.NamedFile;
import dev.drover.plan.Endpoint;
import dev.drover.plan.Parameters;
import dev.drover.plan.StepDefinition;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.repository.Content;
import dev.drover.repository.ObjectKind;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.StoredObject;
import dev.drover.run.queue.RunKind;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.RunRequest;
import dev.drover.run.queue.RunStarter;
import dev.drover.run.queue.StoredRun;
import dev.drover.run.queue.UnsavedDefinitions;
import dev.drover.scratch.Scratch;
import dev.drover.step.Extent;
import dev.drover.step.Workspaces;
import dev.drover.task.TaskDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.SystemUtils;

/** Queues a run with the task, parameters and uploaded files of an earlier one, or refuses. */
@ApplicationScoped
public class RepeatStarter {
  private final ObjectStore store;
  private final RunQueue queue;
  private final RunStarter starter;
  private final Workspaces workspaces;

  RepeatStarter(ObjectStore store, RunQueue queue, RunStarter starter, Workspaces workspaces) {
    this.store = store;
    this.queue = queue;
    this.starter = starter;
    this.workspaces = workspaces;
  }

  StoredRun start(RunRequest request, String asRun) {
    if (!request.parameters().isEmpty() || !request.extent().equals(Extent.USUAL)) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "With as, the parameters, full and window are those of that run. Give none.");
    }
    return starter.earlier(request).orElseGet(() -> repeat(request, queue.get(asRun)));
  }

  private StoredRun repeat(RunRequest request, StoredRun model) {
    StoredObject saved = store.get(request.task(), ObjectKind.TASK);
    if (!model.foldedTask.equals(saved.foldedId) || model.kind != RunKind.LOAD) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "as takes a run or dry run of " + saved.id + ", and no undo or replay.");
    } else if (model.taskVersion == UnsavedDefinitions.VERSION
        || !store.definitionAt(saved.id, model.taskVersion).equals(saved.definition())) {
      throw conflict("The task has changed since that run");
    } else if (model.droppedFile != null) {
      throw conflict("That run was started by a dropped file, which another may have replaced");
    }
    TaskDefinition task = TaskDefinition.of(saved.definition());
    Map<String, Content> sent = model.uploadsIn(workspaces.repository());
    if (model.dryRun && !request.dryRun()) {
      requireSameFiles(
          model, task, Parameters.of(task.parameters(), model.id, model.parameterValues(), sent));
    }
    try (Scratch scratch = workspaces.scratchSpace().open()) {
      Map<String, Path> uploads = new HashMap<>();
      sent.forEach(
          (parameter, content) -> {
            Path copy = scratch.newFile();
            if (!content.copyTo(copy)) {
              throw conflict("The file that was sent as " + parameter + " is no longer kept");
            }
            uploads.put(parameter, copy);
          });
      return starter.queued(
          saved.id,
          saved.version,
          task,
          new RunRequest(
              saved.id,
              model.parameterValues(),
              uploads,
              request.dryRun(),
              model.readExtent(),
              request.trigger(),
              request.startedBy(),
              request.requestKey()));
    }
  }

  /** What a dry run has shown holds only for the files that it read. */
  private void requireSameFiles(StoredRun dry, TaskDefinition task, Parameters parameters) {
    Instant began = requireNonNullElse(dry.startedAt, StoredRun.now()).toInstant(ZoneOffset.UTC);
    for (StepDefinition step : task.steps()) {
      Endpoint read = step.behaviour().reads();
      if (read.file() != null
          && read.connection() == null
          && parameters.upload(read.file()).isEmpty()) {
        String name = parameters.fill(read.file());
        for (NamedFile file : workspaces.files().find(name)) {
          // A file that has left a pattern shows only in its folder.
          if (hasChangedSince(file.path(), began)
              || (name.contains("*") && hasChangedSince(file.path().resolveSibling("."), began))) {
            throw conflict(Values.quote(name) + " has changed since that dry run");
          }
        }
      }
    }
  }

  /** A file that is moved or copied into place may keep its old time, but not that of its inode. */
  private static boolean hasChangedSince(Path file, Instant time) {
    String attribute = SystemUtils.IS_OS_WINDOWS ? "lastModifiedTime" : "unix:ctime";
    Instant changed =
        ((FileTime) Uncheck.get(() -> Files.getAttribute(file, attribute))).toInstant();
    // The file server's clock may be ahead.
    return changed.toEpochMilli() > time.toEpochMilli() && !changed.isAfter(Instant.now());
  }

  private static DroverException conflict(String why) {
    return new DroverException(ErrorCode.WRONG_STATUS, why + ". Start a new one.");
  }
}
