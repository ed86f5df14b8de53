package dev.drover.run.checkpoint;

import dev.drover.route.CheckpointState;
import dev.drover.step.OutcomeInDoubt;

/** The failure of a run that cannot find out whether another database took its last transaction. */
public final class CommitInDoubt extends OutcomeInDoubt {
  public CommitInDoubt(String step, CheckpointState before, CheckpointState pending) {
    super(
        ("The answer to a commit was lost, and there is no table _drover_position to ask. Check"
                + " whether the table has %s (%d in all, and in no count). They are not sent again:"
                + " load what is missing in a new run.")
            .formatted(pending.unconfirmed(), pending.settled() - before.settled()));
    inStep(step);
  }
}
