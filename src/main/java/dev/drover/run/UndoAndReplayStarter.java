package dev.drover.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.format.NamedFile;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.ObjectStore;
import dev.drover.run.errors.ErrorLists;
import dev.drover.run.queue.Lineage;
import dev.drover.run.queue.RunKind;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.RunReport;
import dev.drover.run.queue.RunStarter;
import dev.drover.run.queue.StoredRun;
import dev.drover.run.replay.CorrectedErrorList;
import dev.drover.run.replay.Corrections;
import dev.drover.scratch.Scratch;
import dev.drover.step.Warnings;
import dev.drover.step.Workspace;
import dev.drover.step.Workspaces;
import dev.drover.task.TaskDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Queues undos and replays. */
@ApplicationScoped
public class UndoAndReplayStarter {
  /**
   * A wish to undo or replay a run.
   *
   * @param files exported error lists, corrected
   * @param force whether a replay may overwrite what later runs have written
   */
  public record Request(
      String run,
      Iterable<JsonNode> corrections,
      List<NamedFile> files,
      boolean dryRun,
      boolean force,
      @Nullable String startedBy,
      @Nullable String requestKey) {}

  private final RunStarter starter;
  private final RunQueue queue;
  private final ErrorLists lists;
  private final Lineage lineage;
  private final ObjectStore store;
  private final Workspaces workspaces;

  UndoAndReplayStarter(
      RunStarter starter,
      RunQueue queue,
      ErrorLists lists,
      Lineage lineage,
      ObjectStore store,
      Workspaces workspaces) {
    this.lineage = lineage;
    this.starter = starter;
    this.queue = queue;
    this.lists = lists;
    this.store = store;
    this.workspaces = workspaces;
  }

  StoredRun undo(Request request) {
    StoredRun subject = ended(request.run());
    return queue.add(following(subject, subject.kind.opposite(), request));
  }

  StoredRun replay(Request request) {
    StoredRun asked = ended(request.run());
    if (asked.kind.reverses()) {
      throw new DroverException(
          ErrorCode.REPLAY_UNAVAILABLE, "An undo skips no records, so there is nothing to replay.");
    }
    TaskDefinition task = TaskDefinition.of(store.definitionAt(asked.task, asked.taskVersion));
    task.replayProblem(
            RunReport.parse(asked.report).stepsThatSkipped(),
            provider ->
                StreamSupport.stream(lists.skipped(asked).spliterator(), false)
                    .anyMatch(entry -> entry.source().equals(provider)))
        .ifPresent(
            why -> {
              throw new DroverException(ErrorCode.REPLAY_UNAVAILABLE, why);
            });
    StoredRun load =
        asked.kind == RunKind.REPLAY ? queue.get(requireNonNull(asked.subject)) : asked;
    StoredRun replay = following(load, RunKind.REPLAY, request);
    // A request that is sent again would find its corrections used by itself.
    Optional<StoredRun> earlier = queue.findRequest(replay.requestKey);
    if (earlier.isPresent()) {
      return earlier.get();
    }
    replay.forced = request.force();

    Workspace workspace = workspaces.open(new Warnings(), () -> {}, null);
    try (Scratch scratch = workspace.scratch()) {
      Path file = scratch.newFile();
      writeCorrections(request, task, asked, lineage.latestList(load), file, workspace);
      return starter.addWith(
          replay, Map.of(Corrections.contentOf(replay, workspaces.repository()), file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeCorrections(
      Request request,
      TaskDefinition task,
      StoredRun asked,
      StoredRun latest,
      Path file,
      Workspace workspace)
      throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      if (request.corrections().iterator().hasNext() || !request.files().isEmpty()) {
        Corrections corrections =
            new Corrections(
                lists.entries(asked, step -> true),
                lists.skipped(latest),
                task.readAfresh(),
                workspace.scratch().map(),
                out);
        long number = 0;
        for (JsonNode correction : request.corrections()) {
          corrections.take(correction, "corrections[" + number++ + "]");
        }
        for (NamedFile corrected : request.files()) {
          new CorrectedErrorList(corrected, corrections).read(workspace);
        }
      }
    }
  }

  private StoredRun ended(String id) {
    StoredRun run = queue.get(id);
    if (!run.status.hasEnded() || run.dryRun) {
      throw new DroverException(
          ErrorCode.WRONG_STATUS,
          run.dryRun
              ? "This was a dry run, which has loaded nothing."
              : "The run is " + run.status.label() + ". Wait for it to end, or cancel it.");
    }
    return run;
  }

  private StoredRun following(StoredRun subject, RunKind kind, Request request) {
    return starter.following(
        subject, kind, request.dryRun(), request.startedBy(), request.requestKey());
  }
}
