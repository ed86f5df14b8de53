package dev.drover.consumer.table.undo;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.consumer.table.lists.ListDateChange;
import dev.drover.record.Fault;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Counts;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.repository.DataObject;
import dev.drover.scratch.ChangeBlock;
import dev.drover.scratch.Journal;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.sql.Session;
import dev.drover.sql.rows.ListDateStore;
import dev.drover.sql.rows.ListDateTable;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.SqlRows;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Conflicts;
import dev.drover.step.sink.JournalShape;
import dev.drover.step.sink.Reversal;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays a consumer's journal backwards. Every state on the way is one that the table has had, so
 * its constraints hold throughout.
 */
public final class TableReversal implements Reversal {
  private final TableLoad load;
  private final JournalReader reader;
  private final Iterable<byte[]> blocksNewestFirst;
  private final List<ListDateChange> dateChanges;
  private final List<Key> notes = new ArrayList<>();
  private final Workspace workspace;
  private final Runnable stopCheck;
  private final Journal journal;
  private final Counts counts = Counts.ofConsumer();

  public TableReversal(
      DataObject.Rows target,
      JournalReader reader,
      Iterable<byte[]> blocksNewestFirst,
      List<ListDateChange> dateChanges,
      Workspace workspace) {
    this.dateChanges = dateChanges;
    this.load = TableLoad.plain("", target, reader.restorable());
    this.reader = reader;
    this.workspace = workspace;
    this.blocksNewestFirst = blocksNewestFirst;
    this.stopCheck = workspace.stopCheck();
    this.journal = new Journal(workspace.scratch());
  }

  private Iterable<List<JournalReader.Recorded>> batches() {
    return Iterators.batches(
        () ->
            Iterators.flatten(
                blocksNewestFirst.iterator(),
                block -> {
                  stopCheck.run();
                  return new ArrayDeque<>(reader.read(block)).descendingIterator();
                }),
        JournalReader.Recorded::weight);
  }

  @Override
  public void check(Session session, TypedDiskMap<Long> seen, Conflicts conflicts)
      throws SQLException {
    for (List<JournalReader.Recorded> batch : batches()) {
      judge(batch, session, seen, conflicts);
    }
  }

  /** Only the last change to each row says how it should be now. Gives the rows as they are. */
  private Map<Key, @Nullable Object[]> judge(
      List<JournalReader.Recorded> batch,
      Session session,
      TypedDiskMap<Long> seen,
      Conflicts conflicts)
      throws SQLException {
    Map<Key, @Nullable Object[]> stored =
        reader.fetch(
            session,
            batch.stream()
                .flatMap(
                    recorded -> Stream.of(recorded.change().before(), recorded.change().after())));
    for (JournalReader.Recorded recorded : batch) {
      @Nullable Object[] after = recorded.change().after();
      @Nullable Object[] before = recorded.change().before();
      if (after != null && isFirstSight(after, seen)) {
        @Nullable Object[] row = stored.get(reader.identityOf(after));
        if (row == null || !reader.isAsLeft(recorded, row)) {
          conflicts.add(
              load.target().id(),
              reader.identityOf(after),
              row == null ? "is gone" : "has changed");
        }
      }
      if (before != null && load.table().own()) {
        checkFits(before, conflicts);
      }
      if (before != null && isFirstSight(before, seen)) {
        @Nullable Object[] row = stored.get(reader.identityOf(before));
        // A collation may find the run's own new row under the old one's key.
        if (row != null
            && (reader.identityOf(row).equals(reader.identityOf(before))
                || isFirstSight(row, seen))) {
          conflicts.add(load.target().id(), reader.identityOf(before), "has been added again");
        }
      }
    }
    return stored;
  }

  /** The table may have been narrowed since. */
  private void checkFits(@Nullable Object[] former, Conflicts conflicts) {
    for (Object value : former) {
      if (value instanceof Fault fault) {
        conflicts.add(
            load.target().id(),
            null,
            "can no longer hold %s in %s"
                .formatted(Values.quote(String.valueOf(fault.value())), fault.field()));
        conflicts.refuseIfAny();
      }
    }
  }

  private boolean isFirstSight(@Nullable Object[] row, TypedDiskMap<Long> seen) {
    Key key = reader.identityOf(row);
    boolean isFirst = !seen.has(key);
    if (isFirst) {
      seen.put(key, 0L);
    }
    return isFirst;
  }

  @Override
  public void apply(Session session, TypedDiskMap<Long> seen, Conflicts conflicts)
      throws SQLException {
    if (!load.table().own()) {
      session.allowAnyDate();
    }
    RowStore rows = SqlRows.of(session, load.table(), load.key(), load.linked());
    for (ListDateChange change : dateChanges) {
      refuseFor(change.obstacleInOtherScopes(rows, load.table()), conflicts);
    }
    Restoration restoration =
        new Restoration(load, session, workspace, conflicts, !reader.isInexact(), this::count);
    for (List<JournalReader.Recorded> batch : batches()) {
      // Again, since someone outside Drover may have written after the check.
      Map<Key, @Nullable Object[]> stored = judge(batch, session, seen, conflicts);
      conflicts.refuseIfAny();
      restoration.add(batch.stream().map(recorded -> reverse(recorded, stored)).toList());
    }
    restoration.finish();
    restoreListDates(new ListDateTable(session, load.table()), conflicts);
  }

  private void restoreListDates(ListDateStore store, Conflicts conflicts) throws SQLException {
    for (int number = dateChanges.size() - 1; number >= 0; number--) {
      ListDateChange change = dateChanges.get(number);
      refuseFor(change.obstacleIn(store, journal.size() > 0), conflicts);
      notes.add(change.takeBack(store).note());
    }
  }

  private void refuseFor(Optional<Long> listDate, Conflicts conflicts) {
    listDate
        .map(date -> Values.text(requireNonNull(Period.value(date, FieldType.DATETIME))))
        .ifPresent(
            date ->
                conflicts.add(
                    load.target().id(),
                    null,
                    "has had its list of %s loaded or taken back"
                        .formatted(date.replace("T00:00:00", ""))));
    conflicts.refuseIfAny();
  }

  @Override
  public List<Key> notes() {
    return notes;
  }

  private Change reverse(JournalReader.Recorded recorded, Map<Key, @Nullable Object[]> stored) {
    @Nullable Object[] after = recorded.change().after();
    @Nullable Object[] present =
        after == null ? null : requireNonNullElse(stored.remove(reader.identityOf(after)), after);
    @Nullable Object[] restored = reader.restored(recorded, present);
    if (restored != null) {
      stored.put(reader.identityOf(restored), restored);
    }
    return new Change(present, restored);
  }

  private void count(Change change) {
    journal.add(change);
    counts.add(Count.RECEIVED, change.after() == null ? 0 : 1);
    counts.add(
        change.after() == null
            ? Count.DELETED
            : change.before() == null ? Count.INSERTED : Count.UPDATED,
        1);
  }

  @Override
  public void verify(Session session, Conflicts conflicts) throws SQLException {
    if (load.table().period() != null || load.target().parent() >= 0) {
      for (ChangeBlock block : journal.blocks()) {
        stopCheck.run();
        new DictionaryConstraints(load, rowsIn(session), conflicts)
            .check(ChangeBlock.unpack(block.bytes()));
      }
    }
  }

  private RowStore rowsIn(Session session) {
    return SqlRows.of(session, load.table(), load.key(), load.linked());
  }

  @Override
  public JournalShape shape() {
    return JournalShape.of(load);
  }

  @Override
  public Journal journal() {
    return journal;
  }

  @Override
  public Counts counts() {
    return counts;
  }
}
