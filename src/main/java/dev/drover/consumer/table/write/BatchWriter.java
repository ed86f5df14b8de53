package dev.drover.consumer.table.write;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.table.delete.Cascades;
import dev.drover.consumer.table.merge.BatchPlan;
import dev.drover.consumer.table.merge.MergeState;
import dev.drover.consumer.table.merge.ReadBack;
import dev.drover.consumer.table.merge.RowView;
import dev.drover.consumer.table.merge.Verdict;
import dev.drover.record.flow.Chunk;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.ForeignKey;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.Sequences;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plans and applies records in bulk. When the database refuses a batch, it is taken back and halved
 * until one record is left to blame.
 */
public final class BatchWriter {
  private static final int MOST_STALE_READS = 10;

  private final TableLoad load;
  private final MergeState mergeState;
  private final RowStore rows;
  private final ReadBack readBack;
  private final Cascades cascades;
  private final Sequences sequences;
  private final Runnable stopCheck;
  private final boolean checksNewKeys;
  private int most;

  /** It starts again from 1 after a refusal, so that a run of bad records is not tried in bulk. */
  private int stride = Chunk.MOST_RECORDS;

  /** How many of the next records are known to hold one that is refused. */
  private int suspects;

  private boolean bySpan;
  private int staleReads;
  private @Nullable RowView readAhead;
  private WrittenBatch written = new WrittenBatch();

  public BatchWriter(
      TableLoad load,
      RowStore rows,
      MergeState mergeState,
      Sequences sequences,
      Workspace workspace)
      throws SQLException {
    this.load = load;
    this.rows = rows;
    this.mergeState = mergeState;
    this.readBack = new ReadBack(load);
    SqlTable table = load.table();
    this.cascades = new Cascades(load, rows, workspace.dryRunState());
    this.sequences = sequences;
    this.stopCheck = workspace.stopCheck();
    // Two new keys that only the database finds equal need a unique index or a second look to be
    // found out.
    boolean mayRepeat =
        !table.comparesExactly(load.key())
            && (table.period() != null || !table.isIndexed(load.key()));
    this.checksNewKeys = mayRepeat && load.target().isDictionary();
    this.most = mayRepeat && !checksNewKeys ? 1 : Chunk.MOST_RECORDS;
  }

  /** Takes the rows of the batch's keys, if they have been read already. */
  public WrittenBatch write(
      List<Entry> batch, boolean displaces, @Nullable RowView stored, Effects effects)
      throws SQLException {
    readAhead = stored;
    written = new WrittenBatch();
    suspects = 0;
    int next = 0;
    while ((next < batch.size() || mergeState.waitingChildren.hasFreed())
        && !effects.isHopeless()) {
      stopCheck.run();
      next += attempt(batch.subList(next, batch.size()), displaces, effects);
    }
    return written;
  }

  /** Gives the number of inputs that it has dealt with. */
  private int attempt(List<Entry> inputs, boolean displaces, Effects effects) throws SQLException {
    int size = Math.min(most, suspects > 0 ? Math.max(1, suspects / 2) : stride);
    MergeState.Mark mark = mergeState.mark();
    boolean mayShrink = size > 1 || (load.table().period() != null && !bySpan);
    // A record alone may be blamed, and so is judged by a fresh read.
    RowView view =
        readAhead == null || size == 1
            ? new RowView(load, rows, bySpan, mayShrink ? RowView.MOST_BYTES : Long.MAX_VALUE)
            : readAhead;
    readAhead = null;
    BatchPlan plan = new BatchPlan(load, mergeState, view, rows, displaces);
    RowStore.Mark before = rows.mark();
    List<Change> applied;
    try {
      plan.take(inputs, size);
      if (isStale(plan)) {
        before.release();
        mergeState.rollBackTo(mark);
        return 0;
      }
      applied = apply(plan);
    } catch (RowView.TooHeavy e) {
      mergeState.rollBackTo(mark);
      most = load.table().period() != null && !bySpan ? most : size / 2;
      bySpan = load.table().period() != null;
      return 0;
    } catch (SQLException e) {
      if (!load.table().dialect().blamesRecord(e)) {
        throw e;
      }
      takeBack(before, mark, size, Math.max(plan.steps(), inputs.size()));
      return size == 1 ? refuseNext(inputs, e, effects) : 0;
    }
    if (applied == null) {
      takeBack(before, mark, size, plan.steps());
      return 0;
    }
    before.release();
    report(plan, applied, effects);
    stride = suspects > 0 ? stride : Math.min(Chunk.MOST_RECORDS, 4 * stride);
    stride = plan.isCutShort() ? Math.min(stride, plan.steps()) : stride;
    suspects = Math.max(0, suspects - plan.steps());
    return plan.inputsTaken();
  }

  /**
   * Whether it rests on a row that someone else has changed meanwhile. That row is then locked, for
   * the next try.
   */
  private boolean isStale(BatchPlan plan) throws SQLException {
    staleReads = rows.lockAsRead(plan.changes()) ? 0 : staleReads + 1;
    if (staleReads > MOST_STALE_READS) {
      throw new SQLException("others keep changing the rows that are to be updated", "40001");
    }
    return staleReads > 0;
  }

  /** Gives the changes that happened, or null if the records must come in smaller batches. */
  private @Nullable List<Change> apply(BatchPlan plan) throws SQLException {
    List<Change> planned = plan.changes();
    // Which rows refer to a changed one depends on the records before it.
    if (plan.steps() > 1
        && rows.references().touchedBy(planned).stream().anyMatch(ForeignKey::toItself)) {
      return null;
    }
    cascades.check(planned);
    List<Change> applied = new ArrayList<>(planned);
    rows.apply(applied);
    return plan.steps() > 1
            && ((applied.size() < planned.size() && discardedKnownKey(planned, applied))
                || (checksNewKeys && addedOneKeyTwice(plan)))
        ? null
        : applied;
  }

  private boolean addedOneKeyTwice(BatchPlan plan) throws SQLException {
    Set<Key> spellings = new HashSet<>();
    List<Key> keys = plan.inexactNewKeys();
    rows.find(
        load.key(),
        keys.size() > 1 ? keys : List.of(),
        (asked, row) -> {
          if (!asked.equals(load.keyOf(row))) {
            spellings.add(asked);
          }
        });
    return !spellings.isEmpty();
  }

  /** Whether a discarded insert was of a key that the batch had given under another spelling. */
  private boolean discardedKnownKey(List<Change> planned, List<Change> applied)
      throws SQLException {
    Set<Change> happened = new HashSet<>(applied);
    List<Key> keys =
        planned.stream()
            .filter(change -> change.before() == null && !happened.contains(change))
            .map(change -> load.keyOf(requireNonNull(change.after())))
            .toList();
    Set<Key> found = new HashSet<>();
    if (!load.table().comparesExactly(load.key())) {
      rows.find(load.key(), keys, (asked, row) -> found.add(asked));
    }
    return !found.isEmpty();
  }

  private void takeBack(RowStore.Mark before, MergeState.Mark mark, int size, int records)
      throws SQLException {
    before.rollBack();
    before.release();
    mergeState.rollBackTo(mark);
    rows.references().cascadedTo().clear();
    suspects = size == 1 ? 0 : Math.min(size, records);
  }

  private void report(BatchPlan plan, List<Change> applied, Effects effects) throws SQLException {
    Set<Change> happened = applied.size() < plan.changes().size() ? new HashSet<>(applied) : null;
    for (Verdict planned : plan.verdicts()) {
      Verdict verdict = happened == null ? planned : planned.given(happened);
      verdict.reportTo(effects);
      written.add(verdict, load);
    }
    written.addCascades(rows.references().cascadedTo());
    readBack.asStored(applied, rows).forEach(effects::changed);
    Cascades.note(rows.references().cascadedTo(), effects);
    sequences.pass(applied);
  }

  private int refuseNext(List<Entry> inputs, SQLException refusal, Effects effects) {
    boolean freed = mergeState.waitingChildren.hasFreed();
    Entry entry = freed ? mergeState.waitingChildren.takeFreed() : inputs.get(0);
    effects.refused(entry.refusedByDatabase(load.table().dialect().explain(refusal)));
    stride = 1;
    return freed ? 0 : 1;
  }
}
