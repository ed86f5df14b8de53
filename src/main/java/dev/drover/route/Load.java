package dev.drover.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.drover.plan.ConsumerOptions;
import dev.drover.plan.PlannedStep;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Iterators;
import dev.drover.scratch.SpillingList;
import dev.drover.sql.Database;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.OverwriteGuard;
import dev.drover.step.sink.ResumableState;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.SinkFeatures;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One consumer at work. This is the one place that decides on transactions, skipping and commits.
 */
final class Load implements AutoCloseable {
  private final String step;
  private final PlannedStep.Consume plan;
  private final Sink sink;
  private final SinkFeatures features;
  private final ErrorAction errorAction;
  private final boolean feedsOthers;
  private final LostInput lostInput;
  private final Ledger ledger;
  private final Committer committer;
  private final Workspace workspace;
  private final Set<Transaction> unfinished = ConcurrentHashMap.newKeySet();
  private OverwriteGuard guard = OverwriteGuard.NONE;
  private @Nullable TransactionCutter cutter;

  /** Of a load in one transaction that is written in parts: the outcome that they share. */
  private @Nullable Outcome shared;

  private @Nullable ResumeReader resume;

  private boolean closed;
  private boolean overlapsReading;

  /** The records that earlier attempts committed. */
  private long settledEarlier;

  /**
   * Whether a replay has brought a record that this consumer accepted before, and a later one
   * skipped.
   */
  private boolean hasPassers;

  Load(
      PlannedStep step,
      PlannedStep.Consume plan,
      LostInput lostInput,
      Ledger ledger,
      Workspace workspace) {
    this.lostInput = lostInput;
    this.step = step.id();
    this.plan = plan;
    this.sink = plan.sink();
    this.features = sink.features();
    this.errorAction = new ErrorAction(plan.options().onError(), plan.counts());
    this.feedsOthers = !step.edges().isEmpty();
    this.ledger = ledger;
    this.workspace = workspace;
    this.committer = new Committer(this.step, sink, plan.counts(), ledger);
  }

  /** With {@code isAlone}, it is the chain's only consumer. */
  void open(boolean isAlone) {
    long lastSerial = sink.open(ledger.lease(step));
    guard = ledger.guard(step, sink, workspace);
    Ledger.Past past = ledger.restore(step, lastSerial);
    committer.goOnFrom(past.standing());
    settledEarlier = past.standing().settled();
    ResumableState memory = features.resumable();
    if (memory != null && past.standing().serial() > 0) {
      resume = new ResumeReader(past, memory, guard, workspace.scratch());
    }
    // With a second consumer, how far each had come at a failure would be left to chance.
    overlapsReading = isAlone && !feedsOthers && features.rows() != null;
    ConsumerOptions.TransactionSize size =
        requireNonNullElseGet(plan.options().transactionSize(), this::defaultSize);
    if (size.equals(ConsumerOptions.TransactionSize.ALL)
        && overlapsReading
        && resume == null
        && !errorAction.skipsTransactions()) {
      shared = newOutcome(newTransaction(1));
    }
    cutter =
        new TransactionCutter(plan.options().onError(), size, shared != null, this::newTransaction);
  }

  /** What replaces the old rows is committed as a whole. A document appears whole by itself. */
  private ConsumerOptions.TransactionSize defaultSize() {
    CheckpointState standing = committer.standing();
    // A stored run may have begun such a load in transactions of the default size.
    boolean isCutAlready = standing.serial() > (standing.finished() ? 1 : 0);
    return Boolean.TRUE.equals(plan.options().clear())
            && !ledger.isReplay()
            && features.publication() == null
            && !errorAction.skipsTransactions()
            && !isCutAlready
        ? ConsumerOptions.TransactionSize.ALL
        : ConsumerOptions.TransactionSize.DEFAULT;
  }

  List<Transaction> gather(Chunk chunk) {
    return requireNonNull(cutter).gather(chunk, this::entry);
  }

  private long received() {
    return requireNonNull(cutter).received();
  }

  private Entry entry(long position, DataRecord arrived) {
    DataRecord input = plan.toInput().apply(arrived);
    DataRecord row = plan.toTarget() == null ? input : plan.toTarget().apply(input);
    hasPassers |= feedsOthers && row.origin().markOf(step) != null;
    return new Entry(
        position,
        plan.toTarget() == null ? input : new DataRecord(input.values(), row.origin(), row.fault()),
        row.values());
  }

  private Transaction newTransaction(long firstPosition) {
    Transaction transaction = new Transaction(this, firstPosition, workspace.scratch().child());
    unfinished.add(transaction);
    return transaction;
  }

  boolean overlapsReading() {
    return overlapsReading;
  }

  /** The sink holds on to the entries until it is given them to write. */
  void expect(Transaction transaction) {
    if (transaction.lastPosition() > settledEarlier && transaction.entries().isInMemory()) {
      requireNonNull(features.rows()).expect(transaction.entries(), shared == null);
    }
  }

  /** Has the transaction attempted, unless an earlier attempt at the run committed it. */
  void settleBy(Transaction transaction, Consumer<Transaction> attempt) {
    passOverIfCommitted(transaction);
    if (transaction.stage() == Transaction.Stage.OPEN) {
      attempt.accept(transaction);
    }
  }

  private void passOverIfCommitted(Transaction transaction) {
    if (resume != null && resume.covers(transaction)) {
      resume.passOver(transaction, begin(transaction)::passOn);
      transaction.enter(Transaction.Stage.SETTLED);
      closed |= transaction.closes() && committer.standing().finished();
    } else if (resume != null) {
      resume.end();
      resume = null;
    }
  }

  void write(Transaction transaction) {
    Outcome outcome = begin(transaction);
    workspace.stopCheck().run();
    if (hasPassers) {
      writeAroundPassers(transaction, outcome);
    } else if (!transaction.entries().isEmpty()) {
      sink.write(guard.screen(whileWorthWriting(transaction.entries(), outcome)), outcome);
    }
    if (transaction.isLast() && !outcome.isHopeless() && features.rows() != null) {
      features
          .rows()
          .abandonWaiting(
              errorAction.skipsTransactions() && !transaction.closes()
                  ? transaction.firstPosition()
                  : 0,
              outcome);
    }
    errorAction.requireBearable(transaction);
    outcome.requireFewDisplaced();
    requireWithinShare(transaction);
    if (transaction.closes() && !closed) {
      if (received() == 0 && plan.refusesEmpty()) {
        throw new DroverException(
            ErrorCode.DELETE_UNSAFE,
            "Nothing was deleted, because the input had no records. Check the input, or set"
                + " allowEmpty: true if that is meant.");
      }
      sink.finish(
          new Sink.Ending(
              received() == 0 && !lostInput.isAllLostBefore(step),
              plan.lostRecords().getAsBoolean()),
          outcome);
      errorAction.requireBearable(transaction);
      requireWithinShare(transaction);
    }
  }

  /** A replay has only records that were bad, so its share says nothing of the input. */
  private void requireWithinShare(Transaction transaction) {
    if (transaction.isLast() && !ledger.isReplay()) {
      errorAction.requireWithinShare(transaction.outcome(), received());
    }
  }

  /** A large transaction ends early when the run is stopped, or sure to fail. */
  private Iterable<Entry> whileWorthWriting(SpillingList<Entry> entries, Outcome outcome) {
    return entries.size() <= Chunk.MOST_RECORDS
        ? entries
        : () ->
            Iterators.flatten(
                Iterators.batches(entries, Entry::weight).iterator(),
                batch -> {
                  workspace.stopCheck().run();
                  return outcome.isHopeless() ? Collections.emptyIterator() : batch.iterator();
                });
  }

  private void writeAroundPassers(Transaction transaction, Outcome outcome) {
    for (Entry entry : transaction.entries()) {
      if (entry.isValid() && entry.record().origin().markOf(step) != null) {
        outcome.accepted(entry, Count.IGNORED);
      } else {
        sink.write(guard.screen(List.of(entry)), outcome);
      }
    }
  }

  private Outcome begin(Transaction transaction) {
    return transaction.begin(shared == null ? newOutcome(transaction) : shared);
  }

  private Outcome newOutcome(Transaction transaction) {
    ResumableState memory = features.resumable();
    return new Outcome(
        new Outcome.Terms(
            feedsOthers,
            plan.journals(),
            memory != null && memory.entriesMayWait(),
            errorAction.tolerated(),
            errorAction.refusalSpoils(),
            committer.standing().displaced(),
            guard),
        transaction);
  }

  /** False for a part that later parts of its transaction follow. */
  private boolean commits(Transaction transaction) {
    return shared == null || transaction.closes();
  }

  void commit(Transaction transaction) {
    if (commits(transaction)) {
      committer.commit(transaction, transaction.closes());
      closed |= transaction.closes();
    }
  }

  /**
   * Waits first. A commit whose answer was lost is not tried again here, but from the checkpoint.
   * Nor is a transaction in parts, whose earlier records are gone.
   */
  boolean shouldRetry(Transaction transaction, Exception failure) {
    try {
      return transaction.stage() == Transaction.Stage.OPEN
          && shared == null
          && Database.mayPass(DroverException.from(failure))
          && ledger.waitToRetry();
    } catch (DroverException stopped) {
      return false;
    }
  }

  void rollback() {
    sink.rollback();
  }

  /**
   * The end of the dead-letter channel. Without a failure, the transaction is still open and keeps
   * its valid records.
   */
  void takeDeadLetter(Transaction transaction, @Nullable Exception failure) {
    if (failure == null) {
      if (commits(transaction)) {
        transaction.outcome().skipRefused();
      }
    } else if (failure instanceof ErrorAction.Spoiled) {
      Outcome spoiled = transaction.outcome();
      errorAction.failIfUnbearable(
          transaction, spoiled, sink::nameOf, met -> ledger.listRolledBack(step, met));
      Outcome skipped = begin(transaction);
      errorAction.skipAll(
          transaction,
          spoiled,
          entry -> {
            if (features.rows() != null) {
              features.rows().leaveOut(entry);
            }
            skipped.refused(entry);
          });
      skipped.skipRefused();
      committer.commit(transaction, false);
    } else if (failure instanceof ErrorAction.ShareExceeded exceeded) {
      ledger.listRolledBack(step, transaction.outcome().refusals());
      throw exceeded;
    } else {
      workspace.stopCheck().run();
      throw DroverException.from(failure);
    }
  }

  /** The records that a finished transaction accepted. The closing one ends the output. */
  Iterator<Chunk> accepted(Transaction transaction) {
    return Chunk.cut(
        Iterators.map(
            transaction.outcome().acceptedRecords().iterator(), record -> record.marked(step, 0)),
        transaction.closes() && unfinished.size() == 1);
  }

  /** A route that ended early without failing must not pass for a finished load. */
  void requireClosed() {
    long received = received();
    if (received < committer.standing().settled()) {
      throw new DroverException(
          ErrorCode.SOURCE_CHANGED,
          "The input has fewer records than the run had committed. Start a new run.");
    }
    if (!closed || plan.counts().get(Count.RECEIVED) != received) {
      throw new IllegalStateException(
          "%s accounts for %d of its %d records"
              .formatted(step, plan.counts().get(Count.RECEIVED), received));
    }
    warnOfDisplaced();
  }

  private void warnOfDisplaced() {
    long displaced = committer.standing().displaced();
    if (displaced > 0) {
      workspace
          .warnings()
          .add(
              step,
              "Intersecting periods deleted %d %s."
                  .formatted(displaced, displaced == 1 ? "version" : "versions"));
    }
  }

  void release(Transaction transaction) {
    unfinished.remove(transaction);
    transaction.close();
  }

  @Override
  public void close() {
    unfinished.forEach(Transaction::close);
    warnOfDisplaced();
    sink.close();
  }
}
