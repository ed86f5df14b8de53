package dev.drover.run.undo;

import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDefinition;
import dev.drover.run.attempt.LiveRun;
import dev.drover.run.attempt.RunLedger;
import dev.drover.run.checkpoint.Checkpoints;
import dev.drover.run.checkpoint.EndedRun;
import dev.drover.run.queue.Lineage;
import dev.drover.run.queue.RunKind;
import dev.drover.run.queue.StoredRun;
import dev.drover.run.state.PositionMoves;
import dev.drover.run.workflow.WorkflowUndo;
import dev.drover.step.Workspace;
import dev.drover.step.Workspaces;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Takes back what a run's own chains wrote, and the positions that they moved. */
public record OwnUndo(
    LiveRun live, RunLedger ledger, EndedRun subject, Workspaces workspaces, Lineage lineage)
    implements WorkflowUndo.OwnChains {

  @Override
  public void requireUndoable() {
    withParts(subject.task().steps(), (parts, workspace) -> {});
  }

  @Override
  public void undo(List<StepDefinition> steps) {
    if (!ledger.isDone(steps.stream().map(StepDefinition::id).toList())) {
      withParts(
          steps,
          (parts, workspace) ->
              new UndoAttempt(ledger, new UndoCheckpoints(ledger, live), workspace).run(parts));
    }
    movePositions(steps);
  }

  private void withParts(
      List<StepDefinition> steps, BiConsumer<List<UndoPlan.Part>, Workspace> use) {
    Workspace workspace = workspaces.open(live.warnings(), live::checkNotStopped, null);
    try {
      use.accept(
          new UndoPlan(subject, live.stored(), ledger::requireOwnership, workspace).parts(steps),
          workspace);
    } finally {
      workspace.scratch().close();
    }
  }

  /** It can be done twice, should the attempt end before the run does. */
  private void movePositions(List<StepDefinition> steps) {
    StoredRun load = lineage.originOf(subject.run());
    List<StepDefinition> providers =
        steps.stream()
            .filter(step -> step.behaviour().increments() != StepBehaviour.Increments.NONE)
            .toList();
    if (load.kind != RunKind.LOAD || providers.isEmpty()) {
      return;
    }
    List<Checkpoints.Row> rows = Checkpoints.read(workspaces.repository(), load);
    ledger.asOwner(
        checkpoints -> {
          for (List<StepDefinition> chain : subject.task().chains()) {
            List<Checkpoints.Row> ofChain =
                rows.stream()
                    .filter(row -> chain.contains(subject.task().steps().get(row.number())))
                    .toList();
            boolean isDone =
                ofChain.stream().anyMatch(row -> row.phase() == Checkpoints.Phase.DONE);
            for (StepDefinition provider : providers.stream().filter(chain::contains).toList()) {
              PositionMoves moves = new PositionMoves(checkpoints.session(), load, provider.id());
              if (live.stored().kind == RunKind.REDO && isDone) {
                moves.redo();
              } else if (live.stored().kind == RunKind.UNDO
                  && (isDone || ofChain.stream().anyMatch(Checkpoints.Row::hasCommitted))) {
                moves.takeBack();
                for (String file : isDone ? filesAppendedTo(chain) : List.<String>of()) {
                  moves.leaveIn(file);
                }
              }
            }
          }
        });
  }

  /** An undo does not put files back. */
  private static List<String> filesAppendedTo(List<StepDefinition> chain) {
    return chain.stream()
        .map(StepDefinition::behaviour)
        .filter(
            step ->
                step.consumer() != null
                    && Boolean.FALSE.equals(step.consumer().clear())
                    && !step.writes().isFileOfRun())
        .flatMap(step -> Stream.ofNullable(step.writes().file()))
        .toList();
  }
}
