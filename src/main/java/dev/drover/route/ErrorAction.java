package dev.drover.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.plan.OnError;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Counts;
import dev.drover.record.flow.Origin;
import dev.drover.scratch.SpillingList;
import dev.drover.step.StoppedByRecord;
import dev.drover.step.sink.CountOrShare;
import dev.drover.step.sink.Entry;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** A consumer's {@code onError}, applied to transactions. */
record ErrorAction(OnError onError, Counts totals) {
  /** Has a transaction rolled back and sent to the dead-letter channel. */
  static final class Spoiled extends RuntimeException {
    Spoiled() {
      super("bad records spoil the transaction", null, false, false);
    }
  }

  /** Has the last transaction rolled back, and its bad records listed. */
  static final class ShareExceeded extends DroverException {
    ShareExceeded(long skipped, long received, CountOrShare limit) {
      super(
          ErrorCode.TOO_MANY_ERRORS,
          "%d of the %d records are bad or were left out with one, which is more than maxSkipped (%s) allows."
              .formatted(skipped, received, limit));
    }
  }

  /** Once the input has ended. */
  void requireWithinShare(Outcome outcome, long received) {
    CountOrShare limit = onError.maxSkipped();
    long skipped = totals.get(Count.SKIPPED) + outcome.refusals().size();
    if (limit != null && limit.isShare() && skipped > limit.of(received)) {
      throw new ShareExceeded(skipped, received, limit);
    }
  }

  /** How many more records may be skipped. */
  long tolerated() {
    return onError.action() == OnError.Action.STOP
        ? 0
        : onError.maxSkipped() == null || onError.maxSkipped().isShare()
            ? Long.MAX_VALUE
            : onError.maxSkipped().of(0) - totals.get(Count.SKIPPED);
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
   * Fails the run, unless the spoiled transaction can be skipped. The failure carries the last bad
   * record that was met, and {@code listing} takes the others.
   */
  void failIfUnbearable(
      Transaction transaction,
      Outcome spoiled,
      Function<Entry, String> naming,
      Consumer<Iterable<Entry>> listing) {
    boolean skipsAll = skipsTransactions() && spoiled.refusesFrom(transaction.firstPosition());
    if (skipsAll && transaction.entries().size() <= tolerated()) {
      return;
    }
    SpillingList<Entry> earlier =
        new SpillingList<>(transaction.scratch(), Entry.codec(), Entry::weight);
    Entry last = null;
    for (Entry entry : spoiled.refusals()) {
      if (skipsAll ? transaction.owns(entry) : last == null || earlier.size() < tolerated()) {
        Optional.ofNullable(last).ifPresent(earlier::add);
        last = entry;
      }
    }
    listing.accept(earlier);
    requireNonNull(last);
    throw onError.action() == OnError.Action.STOP
        ? StoppedByRecord.at(naming.apply(last), last.record(), last.position())
        : StoppedByRecord.oneTooMany(
            last.record(), last.position(), "maxSkipped (" + onError.maxSkipped() + ")");
  }

  /** Refuses each record of a spoiled transaction into {@code skipped}. */
  void skipAll(Transaction transaction, Outcome spoiled, Consumer<Entry> skipped) {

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
