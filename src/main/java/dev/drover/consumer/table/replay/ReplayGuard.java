package dev.drover.consumer.table.replay;

import dev.drover.consumer.table.lists.ListDates;
import dev.drover.consumer.table.merge.RecordValidator;
import dev.drover.consumer.table.merge.RowRules;
import dev.drover.consumer.table.merge.RowView;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.flow.Iterators;
import dev.drover.record.flow.Origin;
import dev.drover.record.row.Change;
import dev.drover.record.row.Period;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.sql.Session;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.SqlRows;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the records of a replay that would change a newer row. The replay changes no such row, so
 * the committed table is enough to judge by.
 */
public final class ReplayGuard extends RepeatedKeys {
  private final TableLoad load;
  private final LaterWrites later;
  private final RowRules rules;

  /** Rows that the replay itself has added, where the later writes are not all known. */
  private final TypedDiskMap<Long> added;

  private final ListDates dates;
  private boolean hasReadDates;

  public ReplayGuard(TableLoad load, LaterWrites later, Scratch scratch) {
    super(load, scratch);
    this.load = load;
    this.later = later;
    this.dates = new ListDates(load);
    this.rules = new RowRules(load, dates.later());
    this.added = scratch.map().typed(Codecs.NUMBER);
  }

  @Override
  public Iterable<Entry> screen(Iterable<Entry> entries) {
    return later.isEmpty()
        ? entries
        : () ->
            Iterators.flatten(
                Iterators.batches(entries, Entry::weight).iterator(),
                batch ->
                    load.table().database().transact(session -> screen(batch, session)).iterator());
  }

  private List<Entry> screen(List<Entry> batch, Session session) throws SQLException {
    RowStore table = SqlRows.of(session, load.table(), load.key(), load.linked());
    if (!hasReadDates) {
      dates.open(table);
      hasReadDates = true;
    }
    Period listSpan = dates.span(false);
    RecordValidator validator = new RecordValidator(load, session, () -> listSpan);
    List<Entry> screened = new ArrayList<>(batch.size());
    for (Entry entry : batch) {
      Entry admitted = validator.admit(entry);
      String objection = admitted.isValid() ? objection(admitted, table) : null;
      screened.add(
          objection == null
              ? entry
              : entry.refused(
                  Fault.of(
                      ErrorCode.SUPERSEDED,
                      objection + " Replay with force to load this record all the same.")));
    }
    return screened;
  }

  private @Nullable String objection(Entry entry, RowStore table) throws SQLException {
    List<@Nullable Object[]> met = new ArrayList<>();
    try {
      met.addAll(storedRows(entry, table));
    } catch (SQLException e) {
      if (!load.table().dialect().blamesRecord(e)) {
        throw e;
      }
      // A key that the column cannot be compared with is in no row, and the sink will refuse it.
      table.rollback();
    }
    List<Change> changes = rules.judge(entry, met).changes();
    String withdrawal = later.withdrawalOf(load.keyOf(entry.values()));
    if (withdrawal != null
        && met.stream().noneMatch(row -> load.periodOf(row).includes(load.versioning().moment()))) {
      return withdrawal;
    }
    Origin origin = entry.record().origin();
    for (Change change : changes) {
      @Nullable Object[] before = change.before();
      String objection =
          before == null || added.has(load.identityOf(before))
              ? null
              : later.objection(origin, before, true);
      if (objection != null) {
        return objection;
      }
    }
    if (changes.isEmpty() || changes.get(changes.size() - 1).before() != null) {
      return null;
    }
    String objection = later.objection(origin, entry.values(), false);
    if (objection == null && later.isIncomplete()) {
      added.put(load.identityOf(entry.values()), 0L);
    }
    return objection;
  }

  private Collection<@Nullable Object[]> storedRows(Entry entry, RowStore table)
      throws SQLException {
    return new RowView(load, table, load.table().period() != null, Long.MAX_VALUE)
        .rows(load.spanOf(entry.values()));
  }
}
