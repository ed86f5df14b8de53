package dev.drover.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.consumer.Entry;
import dev.drover.record.Count;
import dev.drover.record.Counts;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Origin;
import dev.drover.step.StoppedByRecord;
import dev.drover.task.OnError;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;

/** A consumer's {@code onError}, applied to transactions. */
record ErrorAction(OnError onError, Counts totals) {
  /** Has a transaction rolled back and sent to the dead-letter channel. */
  static final class Spoiled extends RuntimeException {
    Spoiled() {
      super("bad records spoil the transaction", null, false, false);
    }
  }

  /** How many more records may be skipped. */
  long tolerated() {
    return onError.action() == OnError.Action.STOP
        ? 0
        : onError.maxSkipped() == null
            ? Long.MAX_VALUE
            : onError.maxSkipped() - totals.get(Count.SKIPPED);
  }

  boolean refusalSpoils() {
    return onError.action() != OnError.Action.SKIP_RECORD;
  }

  boolean skipsTransactions() {
    return onError.action() == OnError.Action.SKIP_TRANSACTION;
  }

  void requireBearable(Transaction transaction) {
    Outcome outcome = transaction.outcome();
    if (outcome.isHopeless()
        || (skipsTransactions() && outcome.refusesFrom(transaction.firstPosition()))) {
      throw new Spoiled();
    }
  }

  /**
   * For a spoiled transaction: fails the run, or refuses each of its records into {@code skipped}.
   */
  void afterRollback(Transaction transaction, Outcome spoiled, Consumer<Entry> skipped) {
    boolean skipsAll = skipsTransactions() && spoiled.refusesFrom(transaction.firstPosition());
    if (!skipsAll || transaction.entries().size() > tolerated()) {
      Entry last =
          StreamSupport.stream(spoiled.refusals().spliterator(), false)
              .filter(entry -> !skipsAll || transaction.owns(entry))
              .skip(skipsAll ? 0 : tolerated())
              .findFirst()
              .orElseThrow();
      throw onError.action() == OnError.Action.STOP
          ? StoppedByRecord.of(last.record(), last.position())
          : StoppedByRecord.oneTooMany(
              last.record(), last.position(), "maxSkipped (" + onError.maxSkipped() + ")");
    }
    BitSet bad = new BitSet();
    Origin culprit = null;
    // The others have gone back to waiting.
    for (Entry entry : spoiled.refusals()) {
      if (transaction.owns(entry)) {
        bad.set(Math.toIntExact(entry.position() - transaction.firstPosition()));
        culprit = requireNonNullElse(culprit, entry.record().origin());
        skipped.accept(entry);
      }
    }
    Fault lost =
        Fault.of(
            ErrorCode.TRANSACTION_SKIPPED,
            "Left out with its transaction, because of the bad record at %s."
                .formatted(requireNonNull(culprit).describe()));
    for (Entry entry : transaction.entries()) {
      if (!bad.get(Math.toIntExact(entry.position() - transaction.firstPosition()))) {
        skipped.accept(entry.refused(lost));
      }
    }
  }
}
