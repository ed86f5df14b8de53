package dev.drover.run.workflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.definition.Json;
import dev.drover.plan.StepDefinition;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.flow.Count;
import dev.drover.repository.Content;
import dev.drover.run.queue.RunKind;
import dev.drover.run.queue.RunReport;
import dev.drover.run.queue.RunStarter;
import dev.drover.run.queue.RunStatus;
import dev.drover.run.queue.StopReason;
import dev.drover.run.queue.StoredRun;
import dev.drover.sql.Database;
import dev.drover.task.TaskDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Takes back a run that may have children: its own chains and their undos in turn, last first. If
 * one part cannot be undone, those before it are put back, so that a refused undo changes nothing.
 */
public record WorkflowUndo(
    Workflow workflow, StoredRun subject, TaskDefinition task, OwnChains own, Database repository) {
  /** The run's own writes. */
  public interface OwnChains {
    /** Refuses if any could never be undone. */
    void requireUndoable();

    /** Does nothing where an earlier attempt has. */
    void undo(List<StepDefinition> steps);
  }

  /** Chains that follow each other, or else the children of a chain's steps. */
  private record Stage(List<StepDefinition> own, List<String> starters) {}

  public void run() {
    List<Stage> stages = stages();
    if (stages.size() == 1) {
      own.undo(stages.get(0).own);
      return;
    }
    if (workflow.haveStarted(Children.ROLLBACK)) {
      throw awaitRollback();
    }
    if (children().counts(undo()).isEmpty()) {
      requireSettled();
      own.requireUndoable();
    }
    try {
      for (Stage stage : stages) {
        if (stage.starters.isEmpty()) {
          own.undo(stage.own);
        } else {
          undoChildren(stage.starters);
        }
      }
    } catch (DroverException e) {
      throw isRefusal(e) && hasChangedAnything() ? rollBack(e) : e;
    }
  }

  private StoredRun undo() {
    return workflow.live().stored();
  }

  private Children children() {
    return workflow.services().children();
  }

  private List<Stage> stages() {
    List<Stage> stages = new ArrayList<>(List.of(new Stage(new ArrayList<>(), List.of())));
    for (List<StepDefinition> chain : task.chains()) {
      stages.get(stages.size() - 1).own.addAll(chain);
      List<String> starters =
          chain.stream()
              .filter(step -> !step.behaviour().starts().isEmpty())
              .map(StepDefinition::id)
              .toList();
      if (!starters.isEmpty()) {
        stages.add(new Stage(List.of(), starters));
        stages.add(new Stage(new ArrayList<>(), List.of()));
      }
    }
    if (undo().kind == RunKind.UNDO) {
      Collections.reverse(stages);
    }
    return stages;
  }

  private void requireSettled() {
    children().unfinished(subject).stream()
        .filter(child -> !child.id.equals(undo().id))
        .findFirst()
        .ifPresent(
            child -> {
              throw new DroverException(
                  ErrorCode.WRONG_STATUS,
                  "Its run %s of %s has been resumed. Wait for that to end, or cancel it."
                      .formatted(child.id, child.task));
            });
  }

  /** One at a time, since two may have written the same rows. */
  private void undoChildren(List<String> steps) {
    workflow.await(steps);
    Optional<StoredRun> next =
        children()
            .endedBefore(
                subject,
                steps,
                children().latest(undo(), steps).map(last -> last.subject).orElse(null));
    while (next.isPresent() && workflow.services().lineage().isUndone(next.get())) {
      next = children().endedBefore(subject, steps, next.get().id);
    }
    if (next.isPresent()) {
      children().add(undo(), reversalOf(next.get(), requireNonNull(next.get().parentStep)));
      throw waiting();
    }
    children()
        .warningsOf(undo(), steps)
        .forEach(
            (step, warnings) ->
                warnings.forEach(warning -> workflow.live().warnings().add(step, warning)));
  }

  private StoredRun reversalOf(StoredRun run, String step) {
    return RunStarter.childOf(
        undo(),
        step,
        workflow.services().starter().following(run, run.kind.opposite(), false, null, null));
  }

  private DroverException waiting() {
    workflow.live().stop(StopReason.WAITING);
    return StopReason.WAITING.signal();
  }

  private boolean isRefusal(DroverException failure) {
    return failure.code() != ErrorCode.INTERRUPTED
        && !Database.mayPass(failure)
        && !Children.ROLLBACK.equals(undo().parentStep);
  }

  private boolean hasChangedAnything() {
    return workflow.live().report().steps().values().stream()
        .anyMatch(
            counts ->
                Stream.of(Count.SUCCEEDED, Count.RECEIVED, Count.DELETED)
                    .anyMatch(count -> counts.getOrDefault(count.label(), 0L) > 0));
  }

  private Content keptRefusal() {
    return Content.ofUpload(repository, undo().id, "_refusal");
  }

  private DroverException rollBack(DroverException refusal) {
    repository.transact(
        session -> {
          keptRefusal().replaceWithText(session, Json.write(RunReport.Failure.of(refusal)));
          return true;
        });
    StoredRun rollback = reversalOf(undo(), Children.ROLLBACK);
    // The task's turn is held by the undo, which waits for this.
    rollback.claims = rollback.claims.replaceFirst("^.*", RunStarter.claimOn(rollback.id));
    children().add(undo(), rollback);
    return waiting();
  }

  private DroverException awaitRollback() {
    StoredRun rollback = children().latest(undo(), List.of(Children.ROLLBACK)).orElseThrow();
    if (!rollback.status.hasEnded()) {
      return waiting();
    }
    RunReport.Failure refusal =
        Json.read(repository.transact(keptRefusal()::text).orElseThrow(), new TypeReference<>() {});
    DroverException failure =
        new DroverException(
            refusal.code(),
            refusal.message()
                + (rollback.status == RunStatus.SUCCEEDED
                    ? " What had been undone before that is put back."
                    : " What had been undone before that could not all be put back: see the run "
                        + rollback.id
                        + "."));
    return refusal.step() == null ? failure : failure.inStep(refusal.step());
  }
}
