package dev.drover.run;

import static java.util.Objects.requireNonNull;

import dev.drover.record.Counts;
import dev.drover.route.Standing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The checkpoints and counts of an undo, whose parts commit once each. */
final class UndoAccount {
  private final RunLedger ledger;
  private final LiveRun live;
  private final Map<String, Standing> standings = new HashMap<>();

  UndoAccount(RunLedger ledger, LiveRun live) {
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
    parts.forEach(part -> stand(part.step(), Standing.atStart(Counts.ofConsumer())));
    return false;
  }

  void stand(String step, Standing standing) {
    standings.put(step, standing);
    live.show(step, standing.counts());
  }

  void done(List<String> steps) {
    ledger.asOwner(
        checkpoints -> {
          for (String step : steps) {
            checkpoints.advance(ledger.numberOf(step), requireNonNull(standings.get(step)), null);
            checkpoints.enter(ledger.numberOf(step), Checkpoints.Phase.DONE);
          }
        });
  }
}
