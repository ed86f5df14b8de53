package dev.drover.run.attempt;

import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDefinition;
import dev.drover.repository.Content;
import dev.drover.run.checkpoint.Checkpoints;
import dev.drover.run.queue.RunKind;
import dev.drover.run.queue.StoredRun;
import dev.drover.run.state.PositionMoves;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.task.TaskDefinition;
import java.sql.SQLException;
import java.util.List;

/**
 * What a run keeps of the sources that it could not read twice alike, and when it lets go of that.
 */
record KeptReadings(
    StoredRun run, TaskDefinition task, EarlierAttempts earlier, Database repository) {
  /** With nothing committed, a chain of a run that had ended sees its sources as they are now. */
  void forgetUncommitted(Checkpoints checkpoints) throws SQLException {
    for (List<StepDefinition> chain : task.chains()) {
      List<String> ids = chain.stream().map(StepDefinition::id).toList();
      for (String step :
          earlier.hasCommitted(ids) || earlier.reached(ids, Checkpoints.Phase.DONE)
              ? List.<String>of()
              : ids) {
        Content.ofSnapshot(repository, run.id, step).delete(checkpoints.session());
        new PositionMoves(checkpoints.session(), run, step).forgetReading();
      }
    }
    checkpoints.forgetResume();
  }

  /** In the transaction that records the provider's chain as done. */
  void end(Session session, int number) throws SQLException {
    StepDefinition provider = task.steps().get(number);
    Content.ofSnapshot(repository, run.id, provider.id()).delete(session);
    if (run.kind == RunKind.LOAD
        && !run.dryRun
        && provider.behaviour().increments() != StepBehaviour.Increments.NONE) {
      PositionMoves moves = new PositionMoves(session, run, provider.id());
      if (task.chains().stream()
          .filter(chain -> chain.contains(provider))
          .flatMap(List::stream)
          .allMatch(step -> step.behaviour().starts().isEmpty())) {
        moves.advance(run.id);
      } else {
        moves.hold();
      }
    }
  }
}
