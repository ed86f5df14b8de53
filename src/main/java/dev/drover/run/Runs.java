package dev.drover.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Key;
import dev.drover.repository.Page;
import dev.drover.run.attempt.LiveRun;
import dev.drover.run.checkpoint.Checkpoints;
import dev.drover.run.execution.Dispatcher;
import dev.drover.run.execution.RunFinisher;
import dev.drover.run.queue.Lineage;
import dev.drover.run.queue.RunFilter;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.RunReport;
import dev.drover.run.queue.RunRequest;
import dev.drover.run.queue.RunStarter;
import dev.drover.run.queue.RunStatus;
import dev.drover.run.queue.RunView;
import dev.drover.run.queue.RunWaits;
import dev.drover.run.queue.StopReason;
import dev.drover.run.queue.StoredRun;
import dev.drover.run.queue.UnsavedDefinitions;
import dev.drover.run.workflow.Children;
import dev.drover.sql.Database;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts, stops and resumes runs, and tells how they stand. */
@ApplicationScoped
public class Runs {
  private final RunWaits waits;
  private final Children children;
  private final RunStarter starter;
  private final EditStarter edits;
  private final RepeatStarter repeats;
  private final RunQueue queue;
  private final RunFinisher finisher;
  private final UndoAndReplayStarter undosAndReplays;
  private final Lineage lineage;
  private final Dispatcher dispatcher;
  private final Database repository;

  Runs(
      RunStarter starter,
      RunQueue queue,
      RunFinisher finisher,
      UndoAndReplayStarter undosAndReplays,
      Lineage lineage,
      Dispatcher dispatcher,
      Database repository,
      RunWaits waits,
      Children children,
      EditStarter edits,
      RepeatStarter repeats) {
    this.edits = edits;
    this.repeats = repeats;
    this.children = children;
    this.waits = waits;
    this.undosAndReplays = undosAndReplays;
    this.lineage = lineage;
    this.starter = starter;
    this.queue = queue;
    this.finisher = finisher;
    this.dispatcher = dispatcher;
    this.repository = repository;
  }

  public RunView start(RunRequest request) {
    return woken(starter.start(request));
  }

  /** With the parameters and files of an earlier run. */
  public RunView startAs(RunRequest request, String earlier) {
    return woken(repeats.start(request, earlier));
  }

  public RunView edit(
      String object,
      EditStarter.Edits wanted,
      @Nullable String startedBy,
      @Nullable String requestKey) {
    return woken(edits.start(object, wanted, startedBy, requestKey));
  }

  /** A dry run with checked definitions in place of the stored ones. */
  public RunView startDry(RunRequest request, List<JsonNode> definitions) {
    return woken(starter.startDry(request, new UnsavedDefinitions(definitions)));
  }

  public RunView resume(String id) {
    return woken(lineage.resume(id));
  }

  public RunView undo(UndoAndReplayStarter.Request request) {
    return woken(undosAndReplays.undo(request));
  }

  public RunView replay(UndoAndReplayStarter.Request request) {
    return woken(undosAndReplays.replay(request));
  }

  public RunView cancel(String id) {
    StoredRun run = finisher.cancel(id);
    dispatcher.find(id).ifPresent(live -> live.stop(StopReason.CANCELLED));
    return woken(run);
  }

  private RunView woken(StoredRun run) {
    dispatcher.wake();
    return view(run);
  }

  /** Empty if it is no longer kept. */
  public Optional<RunStatus> statusOf(String id) {
    return queue.find(id).map(run -> run.status);
  }

  public RunView get(String id) {
    return view(queue.get(id));
  }

  /** The run once it has ended, or as it stands when the time is up. No thread waits for that. */
  public Uni<RunView> await(RunView run, Duration backoff) {
    if (run.status().hasEnded() || backoff.isZero()) {
      return Uni.createFrom().item(run);
    }
    String id = run.id();
    return Uni.createFrom()
        .completionStage(() -> waits.until(id, backoff))
        .emitOn(Infrastructure.getDefaultWorkerPool())
        .map(over -> get(id));
  }

  /** Newest first. */
  public Page<RunView> list(RunFilter filter, @Nullable String after, int limit) {
    Page.Builder<RunView> page = new Page.Builder<>(limit);
    long start = Page.numberAfter(after);
    for (StoredRun run :
        Iterators.<StoredRun>fetching(
            last -> queue.listBefore(filter, last.map(seen -> seen.number).orElse(start)))) {
      if (!page.add(
          view(run), Key.of(run.number), (long) run.report.length() + run.parameters.length())) {
        break;
      }
    }
    return page.build();
  }

  private RunView view(StoredRun run) {
    if (run.status.hasEnded() && !run.dryRun) {
      return RunView.of(run, RunReport.parse(run.report), lineage.fateOf(run));
    } else if (run.status.hasEnded() || run.startedAt == null) {
      return RunView.of(run, RunReport.parse(run.report));
    }
    return RunView.of(
        run,
        dispatcher
            .find(run.id)
            .filter(live -> live.stored().epoch == run.epoch && live.knowsItsPast())
            .map(LiveRun::report)
            .orElseGet(
                () ->
                    RunReport.parse(run.report)
                        .with(
                            Checkpoints.countsOf(
                                Checkpoints.read(repository, run).stream()
                                    .filter(Checkpoints.Row::hasCommitted)
                                    .toList())))
            .withChildren(children.counts(run)));
  }
}
