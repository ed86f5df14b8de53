package dev.drover.run.workflow;

import static java.util.Objects.requireNonNull;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Catalog;
import dev.drover.repository.ObjectKind;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.StoredObject;
import dev.drover.run.attempt.LiveRun;
import dev.drover.run.queue.Lineage;
import dev.drover.run.queue.RunReport;
import dev.drover.run.queue.RunStarter;
import dev.drover.run.queue.RunStatus;
import dev.drover.run.queue.StopReason;
import dev.drover.run.queue.StoredRun;
import dev.drover.run.queue.UnsavedDefinitions;
import dev.drover.step.ChildRuns;
import dev.drover.task.TaskDefinition;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One attempt's way to start its run's children and wait for them. */
public record Workflow(
    LiveRun live,
    Services services,
    Catalog catalog,
    Optional<UnsavedDefinitions> unsaved,
    Consumer<StoredRun> runDry)
    implements ChildRuns {

  /** What workflows need of the application. */
  @Singleton
  public record Services(
      Children children, RunStarter starter, ObjectStore store, Lineage lineage) {}

  private record Task(TaskDefinition definition, long version) {}

  @Override
  public void start(String step, Iterable<Request> requests) {
    Map<String, Task> tasks = new HashMap<>();
    List<StoredRun> runs = new ArrayList<>();
    for (Request request : requests) {
      Task task = tasks.computeIfAbsent(request.task(), this::find);
      runs.add(
          services.starter.child(
              live.stored(), step, task.definition, task.version, request, catalog));
    }
    services.children.start(live.stored(), step, runs);
  }

  private Task find(String id) {
    // Two tasks that are saved at the same moment can each miss the loop.
    if (services.children.ancestry(live.stored()).stream()
        .anyMatch(run -> run.task.equalsIgnoreCase(id))) {
      throw new DroverException(
          ErrorCode.INVALID_DEFINITION,
          "This is a loop: %s has led to this run. Take it out of one of the tasks.".formatted(id));
    }
    return unsaved
        .filter(given -> given.has(id))
        .map(given -> new Task(given.task(id), UnsavedDefinitions.VERSION))
        .orElseGet(
            () -> {
              StoredObject stored = services.store.get(id, ObjectKind.TASK);
              return new Task(TaskDefinition.of(stored.definition()), stored.version);
            });
  }

  @Override
  public boolean haveStarted(String step) {
    return services.children.haveStarted(live.stored(), step);
  }

  /**
   * Returns if the runs of these steps have all ended well. While any has not ended, the attempt
   * stops.
   */
  public void await(List<String> steps) {
    StoredRun run = live.stored();
    Children children = services.children;
    while (run.dryRun && children.takeDry(run, steps).map(this::ranDry).orElse(false)) {
      live.checkNotStopped();
    }
    live.showChildren(children.counts(run));
    if (children.first(run, steps, RunStatus.QUEUED, RunStatus.RUNNING).isPresent()) {
      live.stop(StopReason.WAITING);
    }
    live.checkNotStopped();
    children
        .first(run, steps, RunStatus.FAILED, RunStatus.CANCELLED)
        .ifPresent(
            child -> {
              throw failureOf(child).inStep(requireNonNull(child.parentStep));
            });
  }

  private boolean ranDry(StoredRun child) {
    runDry.accept(child);
    return true;
  }

  private static DroverException failureOf(StoredRun child) {
    RunReport.Failure error = RunReport.parse(child.report).error();
    if (error != null
        && (error.code() == ErrorCode.UNDO_CONFLICT
            || error.code() == ErrorCode.UNDO_UNAVAILABLE)) {
      return new DroverException(
          error.code(), "In the task %s: %s".formatted(child.task, error.message()));
    }
    return new DroverException(
        ErrorCode.CHILD_FAILED,
        "The run %s of %s %s"
            .formatted(
                child.id,
                child.task,
                error == null ? "was cancelled." : "failed with " + error.describe()));
  }
}
