package dev.drover.route;

import dev.drover.record.flow.Counts;
import dev.drover.step.sink.Sink;
import java.time.Instant;
import java.util.List;

/** Commits a consumer's transactions, each with the checkpoint that accounts for it. */
final class Committer {
  private static final long PROGRESS_MILLIS = 100;

  private final String step;
  private final Sink sink;
  private final boolean publishesAtEnd;
  private final Counts counts;
  private final Ledger ledger;
  private CheckpointState standing;
  private Instant savedAt = Instant.EPOCH;

  /** Takes the consumer's counts, which each commit adds to. */
  Committer(String step, Sink sink, Counts counts, Ledger ledger) {
    this.step = step;
    this.sink = sink;
    this.publishesAtEnd = sink.features().publication() != null;
    this.counts = counts;
    this.ledger = ledger;
    this.standing = CheckpointState.atStart(counts);
  }

  void goOnFrom(CheckpointState committed) {
    standing = committed;
    counts.addLabelled(committed.counts());
  }

  CheckpointState standing() {
    return standing;
  }

  void commit(Transaction transaction, boolean finishes) {
    Outcome outcome = transaction.outcome();
    Ledger.Settlement settlement = settlementOf(transaction, finishes);
    boolean didAnything =
        !transaction.entries().isEmpty() || !outcome.counts().snapshot().isEmpty();
    transaction.enter(Transaction.Stage.COMMITTING);
    boolean saves = didAnything && needsCheckpoint(transaction);
    sink.commit(
        saves
            ? new LedgerCheckpoint(ledger, List.of(settlement), transaction::describe)
            : Sink.Checkpoint.NONE);
    savedAt = saves ? Instant.now() : savedAt;
    transaction.enter(Transaction.Stage.SETTLED);
    if (didAnything) {
      standing = settlement.after();
      counts.addAll(outcome.counts());
      ledger.committed(settlement);
    }
  }

  private Ledger.Settlement settlementOf(Transaction transaction, boolean finishes) {
    Outcome outcome = transaction.outcome();
    Counts totals = new Counts();
    totals.addAll(counts);
    totals.addAll(outcome.counts());
    CheckpointState after =
        new CheckpointState(
            standing.serial() + 1,
            transaction.lastPosition(),
            finishes,
            standing.changes() + outcome.changes().size(),
            standing.notes() + outcome.notes().size(),
            totals.labelled(),
            outcome.displacedInRun(),
            null);
    return new Ledger.Settlement(
        step, standing, after, outcome.errors(), outcome.changes().blocks(), outcome.notes());
  }

  /**
   * What is published at the end is made anew after a crash. So unless it has errors, its
   * checkpoint only shows its progress to other instances.
   */
  private boolean needsCheckpoint(Transaction transaction) {
    return !publishesAtEnd
        || transaction.isLast()
        || transaction.closes()
        || !transaction.outcome().refusals().isEmpty()
        || savedAt.plusMillis(PROGRESS_MILLIS).isBefore(Instant.now());
  }
}
