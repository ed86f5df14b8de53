package dev.drover.consumer;

import dev.drover.record.Chunk;
import dev.drover.sql.RowStore;
import dev.drover.sql.SqlTable;
import java.sql.SQLException;
import java.util.List;

/**
 * Plans and applies records in bulk. When the database refuses a batch, it is taken back and halved
 * until one record is left to blame.
 */
final class BatchWriter {
  private static final long MOST_VIEW_BYTES = 4 * Chunk.MOST_BYTES;

  private final TableLoad load;
  private final Backlog backlog;
  private final RowStore rows;
  private final ReadBack readBack;
  private int most;

  /** It starts again from 1 after a refusal, so that a run of bad records is not tried in bulk. */
  private int stride = Chunk.MOST_RECORDS;

  /** How many of the next records are known to hold one that is refused. */
  private int suspects;

  private boolean bySpan;

  BatchWriter(TableLoad load, RowStore rows, Backlog backlog) {
    this.load = load;
    this.rows = rows;
    this.backlog = backlog;
    this.readBack = new ReadBack(load);
    SqlTable table = load.table();
    // Two new keys that only the database finds equal need a unique index to be found out.
    this.most =
        table.isIndexed(load.key()) || table.comparesExactly(load.key()) ? Chunk.MOST_RECORDS : 1;
  }

  void write(List<Entry> batch, boolean displaces, Effects effects, Runnable stopCheck)
      throws SQLException {
    suspects = 0;
    int next = 0;
    while ((next < batch.size() || backlog.waitlist.hasFreed()) && !effects.isHopeless()) {
      stopCheck.run();
      next += attempt(batch.subList(next, batch.size()), displaces, effects);
    }
  }

  /** Gives the number of inputs that it has dealt with. */
  private int attempt(List<Entry> inputs, boolean displaces, Effects effects) throws SQLException {
    int size = Math.min(most, suspects > 0 ? Math.max(1, suspects / 2) : stride);
    Backlog.Mark mark = backlog.mark();
    boolean mayShrink = size > 1 || (load.table().period() != null && !bySpan);
    BatchPlan plan =
        new BatchPlan(
            load,
            backlog,
            new RowView(load, rows, bySpan, mayShrink ? MOST_VIEW_BYTES : Long.MAX_VALUE),
            rows,
            displaces);
    RowStore.Mark before = rows.mark();
    try {
      plan.take(inputs, size);
      rows.apply(plan.changes());
    } catch (RowView.TooHeavy e) {
      backlog.rollBackTo(mark);
      most = load.table().period() != null && !bySpan ? most : size / 2;
      bySpan = load.table().period() != null;
      return 0;
    } catch (SQLException e) {
      if (!load.table().dialect().blamesRecord(e)) {
        throw e;
      }
      before.rollBack();
      before.release();
      backlog.rollBackTo(mark);
      suspects = size == 1 ? 0 : Math.min(size, Math.max(plan.steps(), inputs.size()));
      return size == 1 ? refuseNext(inputs, e, effects) : 0;
    }
    before.release();
    plan.verdicts().forEach(verdict -> verdict.reportTo(effects));
    readBack.asStored(plan.changes(), rows).forEach(effects::changed);
    stride = suspects > 0 ? stride : Math.min(Chunk.MOST_RECORDS, 4 * stride);
    suspects = Math.max(0, suspects - plan.steps());
    return plan.inputsTaken();
  }

  private int refuseNext(List<Entry> inputs, SQLException refusal, Effects effects) {
    boolean freed = backlog.waitlist.hasFreed();
    Entry entry = freed ? backlog.waitlist.takeFreed() : inputs.get(0);
    effects.refused(entry.refusedByDatabase(load.table().dialect().explain(refusal)));
    stride = 1;
    return freed ? 0 : 1;
  }
}
