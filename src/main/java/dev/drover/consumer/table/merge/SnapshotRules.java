package dev.drover.consumer.table.merge;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.table.lists.LaterLists;
import dev.drover.record.flow.Count;
import dev.drover.record.row.Change;
import dev.drover.record.row.Period;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.VersionColumns;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a record of a dated list does: for as long as the list holds, its key gets the record's
 * values, in one version with the equal ones that adjoin.
 */
final class SnapshotRules {
  private final TableLoad load;
  private final LinkedValues linked;
  private final Cuts cuts;
  private final LaterLists later;

  /** What other loads may have written. Versions that differ there stay apart. */
  private final List<Integer> unlinked;

  SnapshotRules(TableLoad load, LaterLists later) {
    SqlTable table = load.table();
    this.load = load;
    this.later = later;
    this.linked = new LinkedValues(load);
    this.cuts = new Cuts(load);
    this.unlinked =
        VersionColumns.copied(table).stream()
            .filter(
                position ->
                    !load.linked().contains(position)
                        && !requireNonNull(table.period()).positions().contains(position)
                        && table.columns().get(position).filling() == SqlColumn.Filling.NONE)
            .toList();
  }

  /**
   * Takes the versions that intersect or adjoin the entry's period, in order. No state on the way
   * has two versions that intersect.
   */
  Verdict judge(Entry entry, List<@Nullable Object[]> met) {
    Period whole = load.periodOf(entry.values());
    Period span = later.limit(whole, entry.values(), met);
    return span.equals(whole)
        ? judge(entry, whole, met)
        : judge(
            new Entry(entry.position(), entry.record(), load.withPeriod(entry.values(), span)),
            span,
            met.stream().filter(row -> load.periodOf(row).intersects(span.widened())).toList());
  }

  private Verdict judge(Entry entry, Period span, List<@Nullable Object[]> met) {
    List<@Nullable Object[]> equal = new ArrayList<>();
    List<@Nullable Object[]> replaced = new ArrayList<>();
    List<Change> changes = new ArrayList<>();
    for (@Nullable Object[] row : met) {
      Period period = load.periodOf(row);
      if (linked.areIn(row, entry)) {
        equal.add(row);
      } else if (span.covers(period)) {
        replaced.add(row);
      } else if (span.intersects(period)) {
        changes.addAll(cuts.leave(row, period.outside(later.takenFrom(row, span))));
      }
    }
    // A corrected list replaces one version. Any more were not written by lists.
    int displaced = Math.max(0, replaced.size() - 1);
    @Nullable Object[] kept = equal.isEmpty() && !replaced.isEmpty() ? replaced.remove(0) : null;
    replaced.forEach(row -> changes.add(new Change(row, null)));
    if (!equal.isEmpty()) {
      join(equal, span, changes);
    } else {
      changes.add(
          new Change(
              kept,
              kept == null ? entry.values() : load.withPeriod(linked.putInto(kept, entry), span)));
    }
    Count count =
        changes.isEmpty()
            ? Count.UNCHANGED
            : equal.isEmpty() && kept == null ? Count.INSERTED : Count.UPDATED;
    return new Verdict(entry, count, changes, List.of(), displaced);
  }

  /** Has these versions cover the span. Of those that become one, the first stays. */
  private void join(List<@Nullable Object[]> equal, Period span, List<Change> changes) {
    long start = Math.min(span.start(), load.periodOf(equal.get(0)).start());
    long lastEnd = Math.max(span.end(), load.periodOf(equal.get(equal.size() - 1)).end());
    for (int next = 0; next < equal.size(); ) {
      @Nullable Object[] first = equal.get(next++);
      for (; next < equal.size() && areAlike(first, equal.get(next)); next++) {
        changes.add(new Change(equal.get(next), null));
      }
      Period joined =
          new Period(start, next < equal.size() ? load.periodOf(equal.get(next)).start() : lastEnd);
      if (!joined.equals(load.periodOf(first))) {
        changes.add(new Change(first, load.withPeriod(first, joined)));
      }
      start = joined.end();
    }
  }

  private boolean areAlike(@Nullable Object[] one, @Nullable Object[] other) {
    return unlinked.stream().allMatch(position -> SqlColumn.same(one[position], other[position]));
  }
}
