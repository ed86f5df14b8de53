package dev.drover.run.attempt;

import dev.drover.route.CheckpointState;
import dev.drover.run.checkpoint.Checkpoints;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Decides the transactions whose checkpoint was saved as pending, before another database was told
 * to commit them.
 */
final class PendingCommits {
  private final EarlierAttempts earlier;
  private final TableTargets targets;

  /** By step number, the last that this attempt knows to be committed. */
  private final Map<Integer, CheckpointState> known = new HashMap<>();

  private final Set<Integer> stepsSavedAsPending = new HashSet<>();

  PendingCommits(EarlierAttempts earlier, TableTargets targets) {
    this.earlier = earlier;
    this.targets = targets;
  }

  /** Whether an earlier attempt has left one that only the target's position table can decide. */
  boolean needsPosition(String step) {
    Checkpoints.Row row = earlier.get(step);
    CheckpointState pending = row == null ? null : row.pending();
    return pending != null && pending.unconfirmed() == null;
  }

  /** Where an earlier attempt has really left the step. */
  CheckpointState decide(Checkpoints.Row row, long lastSerialInTarget) {
    CheckpointState pending = row.pending();
    if (pending == null) {
      return row.standing();
    }
    boolean wasCommitted =
        pending.unconfirmed() == null
            ? pending.serial() == lastSerialInTarget
            : targets.wasCommitted(row, pending);
    return wasCommitted ? pending.unconfirmedFor(null) : row.standing();
  }

  void saved(int step) {
    stepsSavedAsPending.add(step);
  }

  void committed(int step, CheckpointState state) {
    if (stepsSavedAsPending.contains(step)) {
      known.put(step, state);
    }
  }

  boolean knowsAny() {
    return !known.isEmpty();
  }

  /** Spares the next attempt from asking a target that may be gone by then. */
  void confirmKnown(Checkpoints checkpoints) throws SQLException {
    for (Map.Entry<Integer, CheckpointState> step : known.entrySet()) {
      checkpoints.confirm(step.getKey(), step.getValue());
    }
  }
}
