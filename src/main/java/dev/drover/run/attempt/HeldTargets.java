package dev.drover.run.attempt;

import dev.drover.plan.StepDefinition;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.DataObject;
import dev.drover.repository.TargetIdentity;
import dev.drover.run.checkpoint.Checkpoints;
import dev.drover.run.checkpoint.RunTargets;
import dev.drover.run.queue.RunStarter;
import dev.drover.step.sink.JournalShape;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds each step of an attempt to the target that earlier attempts committed to. */
record HeldTargets(RunTargets objects, EarlierAttempts earlier) {
  private StepDefinition stepAt(int number) {
    return objects.task().steps().get(number);
  }

  List<String> missingClaims() {
    List<String> missing = new ArrayList<>();
    for (int number = 0; number < objects.task().steps().size(); number++) {
      Checkpoints.Row row = earlier.get(stepAt(number).id());
      Optional<String> claim = objects.missingClaim(number);
      if (row == null || (row.phase() != Checkpoints.Phase.DONE && !row.hasCommitted())) {
        claim.ifPresent(missing::add);
      } else if (claim.isPresent() && row.phase() != Checkpoints.Phase.DONE) {
        throw objects.changed(number);
      }
    }
    return missing;
  }

  /** Gives what is to be noted of the target. */
  RunLedger.Work hold(int number, DataObject target, @Nullable JournalShape shape) {
    String step = stepAt(number).id();
    TargetIdentity.requireAsPlanned(target);
    Checkpoints.Row row = earlier.get(step);
    boolean goesOn = row != null && row.hasCommitted() && target instanceof DataObject.Rows;
    if (row != null && goesOn) {
      objects.writtenBy(row);
      if (shape != null && !row.shape().map(shape::continues).orElse(true)) {
        throw new DroverException(
                ErrorCode.TARGET_CHANGED,
                "The fields or the key of %s have changed since the run's last commit. Start a new run; undo this one first if it appends."
                    .formatted(target.id()))
            .inStep(step);
      }
    }
    String identity = TargetIdentity.of(target);
    return checkpoints -> {
      checkpoints.keepTarget(number, identity);
      if (!goesOn && shape != null) {
        checkpoints.renewJournalShape(number, shape);
      }
    };
  }

  /** What a step has committed by its own SQL is known only to that database. */
  void holdConnection(Checkpoints checkpoints, int number) throws SQLException {
    String step = stepAt(number).id();
    Checkpoints.Row row = earlier.get(step);
    String connection = stepAt(number).behaviour().writes().connection();
    if (connection != null) {
      String identity = RunStarter.claimOn(objects.catalog().connection(connection).address());
      if (row != null
          && row.hasCommitted()
          && !objects.run().dryRun
          && !identity.equals(row.target())) {
        throw new DroverException(
                ErrorCode.TARGET_CHANGED,
                connection
                    + " points elsewhere than at the run's last commit. Point it back, or start a"
                    + " new run.")
            .inStep(step);
      }
      checkpoints.keepTarget(number, identity);
    }
  }
}
