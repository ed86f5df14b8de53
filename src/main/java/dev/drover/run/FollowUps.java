package dev.drover.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.format.NamedFile;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.ObjectStore;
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
import org.jspecify.annotations.Nullable;

/** Queues undos and replays. */
@ApplicationScoped
public class FollowUps {
  /**
   * A wish to undo or replay a run.
   *
   * @param corrections a JSON list
   * @param mended exported error lists
   */
  public record Request(
      String run,
      JsonNode corrections,
      List<NamedFile> mended,
      boolean dryRun,
      @Nullable String startedBy,
      @Nullable String requestKey) {}

  private final RunStarter starter;
  private final RunQueue queue;
  private final RunLists lists;
  private final ObjectStore store;
  private final Workspaces workspaces;

  FollowUps(
      RunStarter starter,
      RunQueue queue,
      RunLists lists,
      ObjectStore store,
      Workspaces workspaces) {
    this.starter = starter;
    this.queue = queue;
    this.lists = lists;
    this.store = store;
    this.workspaces = workspaces;
  }

  StoredRun undo(Request request) {
    StoredRun subject = ended(request.run());
    return queue.add(
        following(subject, subject.kind == RunKind.UNDO ? RunKind.REDO : RunKind.UNDO, request));
  }

  StoredRun replay(Request request) {
    StoredRun asked = ended(request.run());
    if (asked.kind.reverses()) {
      throw new DroverException(
          ErrorCode.REPLAY_UNAVAILABLE, "An undo skips no records, so there is nothing to replay.");
    }
    TaskDefinition.of(store.definitionAt(asked.task, asked.taskVersion))
        .replayProblem(RunReport.parse(asked.report).stepsThatSkipped())
        .ifPresent(
            why -> {
              throw new DroverException(ErrorCode.REPLAY_UNAVAILABLE, why);
            });
    StoredRun replay =
        following(
            asked.kind == RunKind.REPLAY ? queue.get(requireNonNull(asked.subject)) : asked,
            RunKind.REPLAY,
            request);
    Workspace workspace = workspaces.open(new Warnings(), () -> {}, null);
    try (Scratch scratch = workspace.scratch()) {
      Path file = scratch.newFile();
      writeCorrections(request, asked, file, workspace);
      return starter.addWith(
          replay, Map.of(Corrections.contentOf(replay, workspaces.repository()), file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeCorrections(Request request, StoredRun asked, Path file, Workspace workspace)
      throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      if (!request.corrections().isEmpty() || !request.mended().isEmpty()) {
        Corrections corrections =
            new Corrections(lists.entries(asked, step -> true), workspace.scratch().map(), out);
        for (int number = 0; number < request.corrections().size(); number++) {
          corrections.take(request.corrections().path(number), "corrections[" + number + "]");
        }
        for (NamedFile mended : request.mended()) {
          new MendedList(mended, corrections).read(workspace);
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
    StoredRun run =
        starter.requested(
            subject.task, subject.taskVersion, "http", request.startedBy(), request.requestKey());
    run.kind = kind;
    run.subject = subject.id;
    run.dryRun = request.dryRun();
    run.parameters = subject.parameters;
    run.uploads = subject.uploads;
    run.claims = run.dryRun ? subject.claims.lines().findFirst().orElse("") : subject.claims;
    return run;
  }
}
