package dev.drover.consumer.table.delete;

import static java.util.Objects.requireNonNull;

import dev.drover.record.Values;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Spool;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.sql.catalog.ForeignKey;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.SqlRows;
import dev.drover.step.Workspace;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Gets rows that go together ready for it, as far as foreign keys ask. */
public record Deletion(TableLoad load, RowStore rows, Workspace workspace) {
  /** Refuses a cascade to any row but these, unless the load allows it. */
  public void check(Spool<Change> changes) throws SQLException {
    if (changes.size() == 0 || rows.references().all().isEmpty()) {
      return;
    }
    List<Integer> identity = load.table().rowIdentity();
    Cascades cascades = new Cascades(load, rows, workspace.dryRunState());
    try (Scratch scratch = workspace.scratch().child()) {
      TypedDiskMap<Long> going = scratch.map().typed(Codecs.NUMBER);
      if (!rows.references().toItself().isEmpty()) {
        deleted(changes).forEach(row -> going.put(Key.of(row, identity), 0L));
      }
      for (List<Change> batch : Iterators.batches(changes, Change::weight)) {
        workspace.stopCheck().run();
        for (ForeignKey key : rows.references().all()) {
          cascades.check(key, batch, row -> going.has(Key.of(row, identity)));
        }
      }
    }
  }

  /**
   * Reorders the changes so that no row goes before one that refers to it. Rows that refer to each
   * other are unlinked here, so the transaction must go on to delete them, or be rolled back.
   */
  public void order(Spool<Change> changes) throws SQLException {
    if (changes.size() == 0 || rows.references().toItself().isEmpty()) {
      return;
    }
    try (Scratch scratch = workspace.scratch().child()) {
      ReferenceOrder order =
          new ReferenceOrder(
              load.table(), rows.references().toItself(), deleted(changes), scratch.map());
      Spool<Change> closed = scratch.spool(Codecs.CHANGE);
      for (Change change : changes) {
        if (change.after() != null) {
          closed.add(change);
        }
      }
      changes.clear();
      closed.forEach(changes::add);
      order.childrenFirst().forEach(row -> changes.add(new Change(row, null)));
      order.looped().forEach(row -> changes.add(new Change(row, null)));
      if (workspace.dryRunState() == null) {
        unlink(order);
      }
    }
  }

  private void unlink(ReferenceOrder order) throws SQLException {
    List<Integer> kept =
        Stream.concat(load.key().stream(), load.scope().fields().stream()).toList();
    RowStore real = SqlRows.restoring(rows.references(), load.table().writable());
    for (List<@Nullable Object[]> batch : Iterators.batches(order.looped(), Values::weight)) {
      List<Change> updates = new ArrayList<>();
      batch.forEach(row -> updates.add(new Change(row, order.unlinked(row, kept))));
      real.apply(updates);
    }
  }

  private static Iterable<@Nullable Object[]> deleted(Spool<Change> changes) {
    return () ->
        StreamSupport.stream(changes.spliterator(), false)
            .filter(change -> change.after() == null)
            .<@Nullable Object[]>map(change -> requireNonNull(change.before()))
            .iterator();
  }
}
