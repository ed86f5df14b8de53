package dev.drover.route;

import static java.util.Objects.requireNonNull;

import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.Origin;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.SpillingList;
import dev.drover.step.sink.Entry;
import org.jspecify.annotations.Nullable;

/** The records that a consumer commits together, and the outcome of the latest attempt at them. */
final class Transaction implements AutoCloseable {
  /** Once a commit has been asked for, only the checkpoint can tell whether it happened. */
  enum Stage {
    OPEN,
    COMMITTING,
    SETTLED
  }

  /** Room for the usual number of records, even if they have a hundred columns. */
  static final long MOST_BYTES = 4 * Chunk.MOST_BYTES;

  private final Load load;
  private final Scratch scratch;
  private final SpillingList<Entry> entries;
  private final long firstPosition;
  private boolean last;
  private boolean closes;
  private boolean doomed;
  private Stage stage = Stage.OPEN;
  private @Nullable Outcome outcome;
  private @Nullable Origin from;
  private @Nullable Origin to;

  Transaction(Load load, long firstPosition, Scratch scratch) {
    this.load = load;
    this.scratch = scratch;
    this.entries = new SpillingList<>(scratch, Entry.codec(), Entry::weight, MOST_BYTES);
    this.firstPosition = firstPosition;
  }

  Load load() {
    return load;
  }

  SpillingList<Entry> entries() {
    return entries;
  }

  Scratch scratch() {
    return scratch;
  }

  long firstPosition() {
    return firstPosition;
  }

  long lastPosition() {
    return firstPosition + entries.size() - 1;
  }

  /** False for a record of an earlier transaction that had to wait until this one. */
  boolean owns(Entry entry) {
    return entry.position() >= firstPosition;
  }

  /**
   * No record comes after these. With {@code andCloses}, the sink finishes in this transaction too.
   */
  Transaction endsInput(boolean andCloses) {
    last = true;
    closes = andCloses;
    return this;
  }

  /** The records up to here have more faults than the run can bear. */
  Transaction doomed() {
    doomed = true;
    return this;
  }

  boolean isDoomed() {
    return doomed;
  }

  /** Takes the origins of its first and its latest record. */
  void spans(Origin first, Origin latest) {
    from = first;
    to = latest;
  }

  String describe() {
    return from == null || to == null
        ? "the rows that the input lacks"
        : "the records from %s to %s".formatted(from.describe(), to.describe());
  }

  boolean isLast() {
    return last;
  }

  boolean closes() {
    return closes;
  }

  Stage stage() {
    return stage;
  }

  void enter(Stage next) {
    stage = next;
  }

  Outcome begin(Outcome fresh) {
    outcome = fresh;
    return fresh;
  }

  Outcome outcome() {
    return requireNonNull(outcome);
  }

  @Override
  public void close() {
    scratch.close();
  }
}
