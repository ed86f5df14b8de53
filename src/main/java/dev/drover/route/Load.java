package dev.drover.route;

import dev.drover.consumer.Entry;
import dev.drover.consumer.Memory;
import dev.drover.consumer.Sink;
import dev.drover.record.Chunk;
import dev.drover.record.Count;
import dev.drover.record.Counts;
import dev.drover.record.DataRecord;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Iterators;
import dev.drover.sql.Database;
import dev.drover.step.Workspace;
import dev.drover.task.ConsumerOptions;
import dev.drover.task.PlannedStep;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One consumer at work. This is the one place that owns transactions, skipping and the checkpoint.
 */
final class Load implements AutoCloseable {
  private final String step;
  private final PlannedStep.Consume plan;
  private final Sink sink;
  private final ErrorAction errorAction;
  private final boolean feedsOthers;
  private final Ledger ledger;
  private final Workspace workspace;
  private final Set<Transaction> unfinished = ConcurrentHashMap.newKeySet();
  private Transaction gathering;
  private Standing standing;
  private @Nullable Recall recall;
  private long received;
  private boolean closed;

  /**
   * Whether a replay has brought a record that this consumer accepted before, and a later one
   * skipped.
   */
  private boolean hasPassers;

  Load(PlannedStep step, PlannedStep.Consume plan, Ledger ledger, Workspace workspace) {
    this.step = step.id();
    this.plan = plan;
    this.sink = plan.sink();
    this.errorAction = new ErrorAction(plan.options().onError(), plan.counts());
    this.feedsOthers = !step.edges().isEmpty();
    this.ledger = ledger;
    this.workspace = workspace;
    this.standing = Standing.atStart(plan.counts());
    this.gathering = newTransaction();
  }

  void open() {
    Ledger.Past past = ledger.restore(step, sink.open(ledger.lease(step)));
    standing = past.standing();
    plan.counts().addLabelled(standing.counts());
    Memory memory = sink.memory();
    if (memory != null && standing.serial() > 0) {
      recall = new Recall(past, memory, workspace.scratch());
    }
  }

  /**
   * The transactions that this chunk completes. A full one is held back until it is known whether
   * it is the last.
   */
  List<Transaction> gather(Chunk chunk) {
    ConsumerOptions.TransactionSize size = plan.options().transactionSize();
    List<Transaction> due = new ArrayList<>();
    for (DataRecord arrived : chunk.records()) {
      if (gathering.entries().size() == size.records()) {
        due.add(gathering);
        gathering = newTransaction();
      }
      gathering.entries().add(entry(arrived));
    }
    if (chunk.last()) {
      // What is deleted or closed last has a transaction of its own, so that a guard spares the
      // records.
      due.add(gathering.endsInput(size.equals(ConsumerOptions.TransactionSize.ALL)));
      due.add(newTransaction().endsInput(true));
    }
    return due;
  }

  private Entry entry(DataRecord arrived) {
    DataRecord input = plan.toInput().apply(arrived);
    DataRecord row = plan.toTarget() == null ? input : plan.toTarget().apply(input);
    hasPassers |= feedsOthers && row.origin().markOf(step) != null;
    return new Entry(
        ++received,
        plan.toTarget() == null ? input : new DataRecord(input.values(), row.origin(), row.fault()),
        row.values());
  }

  private Transaction newTransaction() {
    Transaction transaction = new Transaction(this, received + 1, workspace.scratch().child());
    unfinished.add(transaction);
    return transaction;
  }

  boolean overlapsReading() {
    return !feedsOthers && sink.overlapsReading();
  }

  void expect(Transaction transaction) {
    sink.expect(transaction.entries());
  }

  /** Has the transaction attempted, unless an earlier attempt at the run committed it. */
  void settleBy(Transaction transaction, Consumer<Transaction> attempt) {
    recallIfCommitted(transaction);
    if (transaction.stage() == Transaction.Stage.OPEN) {
      attempt.accept(transaction);
    }
  }

  private void recallIfCommitted(Transaction transaction) {
    if (recall != null && recall.covers(transaction)) {
      recall.passOver(transaction, begin(transaction)::passOn);
      transaction.enter(Transaction.Stage.SETTLED);
      closed |= transaction.closes() && standing.finished();
    } else if (recall != null) {
      recall.end();
      recall = null;
    }
  }

  void write(Transaction transaction) {
    Outcome outcome = begin(transaction);
    workspace.stopCheck().run();
    if (hasPassers) {
      writeAroundPassers(transaction, outcome);
    } else if (!transaction.entries().isEmpty()) {
      sink.write(transaction.entries(), outcome);
    }
    if (transaction.isLast() && !outcome.isHopeless()) {
      sink.abandonWaiting(
          errorAction.skipsTransactions() && !transaction.closes()
              ? transaction.firstPosition()
              : 0,
          outcome);
    }
    errorAction.requireBearable(transaction);
    if (transaction.closes() && !closed) {
      if (received == 0 && plan.refusesEmpty()) {
        throw new DroverException(
            ErrorCode.DELETE_UNSAFE,
            "Nothing was deleted, because the input had no records. Check the input, or set"
                + " allowEmpty: true if that is meant.");
      }
      sink.finish(new Sink.Ending(received, plan.lostRecords().getAsBoolean()), outcome);
      errorAction.requireBearable(transaction);
    }
  }

  private void writeAroundPassers(Transaction transaction, Outcome outcome) {
    for (Entry entry : transaction.entries()) {
      if (entry.isSound() && entry.record().origin().markOf(step) != null) {
        outcome.accepted(entry, Count.IGNORED);
      } else {
        sink.write(List.of(entry), outcome);
      }
    }
  }

  private Outcome begin(Transaction transaction) {
    Memory memory = sink.memory();
    return transaction.begin(
        new Outcome(
            new Outcome.Terms(
                feedsOthers,
                plan.journals(),
                memory != null && memory.entriesMayWait(),
                errorAction.tolerated(),
                errorAction.refusalSpoils()),
            transaction));
  }

  void commit(Transaction transaction) {
    settle(transaction, transaction.closes());
    closed |= transaction.closes();
  }

  private void settle(Transaction transaction, boolean finishes) {
    Outcome outcome = transaction.outcome();
    Counts totals = new Counts();
    totals.addAll(plan.counts());
    totals.addAll(outcome.counts());
    Standing after =
        new Standing(
            standing.serial() + 1,
            transaction.lastPosition(),
            finishes,
            standing.changes() + outcome.changes().size(),
            standing.notes() + outcome.notes().size(),
            totals.labelled());
    Ledger.Settlement settlement =
        new Ledger.Settlement(
            step, standing, after, outcome.errors(), outcome.changes().blocks(), outcome.notes());
    boolean didAnything =
        !transaction.entries().isEmpty() || !outcome.counts().snapshot().isEmpty();
    transaction.enter(Transaction.Stage.COMMITTING);
    sink.commit(
        didAnything ? new LedgerCheckpoint(ledger, List.of(settlement)) : Sink.Checkpoint.NONE);
    transaction.enter(Transaction.Stage.SETTLED);
    if (didAnything) {
      standing = after;
      plan.counts().addAll(outcome.counts());
      ledger.committed(settlement);
    }
  }

  /**
   * Waits first. A commit whose answer was lost is not tried again here, but from the checkpoint.
   */
  boolean shouldRetry(Transaction transaction, Exception failure) {
    try {
      return transaction.stage() == Transaction.Stage.OPEN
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
   * its sound records.
   */
  void takeDeadLetter(Transaction transaction, @Nullable Exception failure) {
    if (failure == null) {
      transaction.outcome().skipRefused();
    } else if (failure instanceof ErrorAction.Spoiled) {
      Outcome spoiled = transaction.outcome();
      Outcome skipped = begin(transaction);
      errorAction.afterRollback(
          transaction,
          spoiled,
          entry -> {
            sink.leaveOut(entry);
            skipped.refused(entry);
          });
      skipped.skipRefused();
      settle(transaction, false);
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
    if (received < standing.settled()) {
      throw new DroverException(
          ErrorCode.SOURCE_CHANGED,
          "The input has fewer records than the run had committed. Start a new run.");
    }
    if (!closed || plan.counts().get(Count.RECEIVED) != received) {
      throw new IllegalStateException(
          "%s accounts for %d of its %d records"
              .formatted(step, plan.counts().get(Count.RECEIVED), received));
    }
  }

  void release(Transaction transaction) {
    unfinished.remove(transaction);
    transaction.close();
  }

  @Override
  public void close() {
    unfinished.forEach(Transaction::close);
    sink.close();
  }
}
