package dev.drover.run.undo;

import static java.util.Objects.requireNonNull;

import dev.drover.record.flow.Counts;
import dev.drover.route.CheckpointState;
import dev.drover.run.attempt.LiveRun;
import dev.drover.run.attempt.RunLedger;
import dev.drover.run.checkpoint.Checkpoints;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The checkpoints and counts of an undo, whose parts commit once each. */
public final class UndoCheckpoints {
  private final RunLedger ledger;
  private final LiveRun live;
  private final Map<String, CheckpointState> standings = new HashMap<>();

  public UndoCheckpoints(RunLedger ledger, LiveRun live) {
    this.ledger = ledger;
    this.live = live;
  }

  /** Whether an earlier attempt committed these parts. If not, they start afresh. */
  boolean wasUndone(List<UndoPlan.Part> parts, long lastSerialInTarget) {
    String first = parts.get(0).step();
    if (ledger.knows(first)) {
      parts.forEach(
          part -> stand(part.step(), ledger.restore(part.step(), lastSerialInTarget).standing()));
      if (requireNonNull(standings.get(first)).serial() > 0) {
        return true;
      }
    }
    ledger.asOwner(
        checkpoints -> {
          for (UndoPlan.Part part : parts) {
            checkpoints.reset(
                part.number(),
                part.step(),
                Counts.ofConsumer(),
                part.reversal().fingerprint(),
                part.reversal().shape());
          }
        });
    parts.forEach(part -> stand(part.step(), CheckpointState.atStart(Counts.ofConsumer())));
    return false;
  }

  void stand(String step, CheckpointState standing) {
    standings.put(step, standing);
    live.show(step, standing.counts());
  }

  void done(List<String> steps) {
    ledger.asOwner(
        checkpoints -> {
          for (String step : steps) {
            checkpoints.advance(ledger.numberOf(step), requireNonNull(standings.get(step)), null);
            checkpoints.enter(ledger.numberOf(step), Checkpoints.Phase.DONE);
            checkpoints.keepWarnings(ledger.numberOf(step), live.warnings().list());
          }
        });
  }
}
