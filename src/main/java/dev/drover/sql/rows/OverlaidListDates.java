package dev.drover.sql.rows;

import dev.drover.record.row.Key;
import dev.drover.record.row.ListDate;
import dev.drover.record.row.Period;
import dev.drover.scratch.TypedDiskMap;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * List dates as a dry run sees them.
 *
 * @param changes the dates that it has added and removed, in order
 */
record OverlaidListDates(ListDateStore real, TypedDiskMap<Key> changes) implements ListDateStore {
  @Override
  public List<ListDate> read(@Nullable String scope) throws SQLException {
    return overlaid(real.read(scope), date -> scope == null || scope.equals(date.scope()));
  }

  @Override
  public List<ListDate> within(Period period) throws SQLException {
    return overlaid(
        real.within(period), date -> date.date() > period.start() && date.date() < period.end());
  }

  @Override
  public long lastWrite() throws SQLException {
    return overlaid(List.of(), date -> true).stream()
        .mapToLong(ListDate::lastWrite)
        .reduce(real.lastWrite(), Math::max);
  }

  private List<ListDate> overlaid(List<ListDate> stored, Predicate<ListDate> isWanted) {
    Set<ListDate> dates = new LinkedHashSet<>(stored);
    for (Key change : changes.list(Key.EMPTY)) {
      ListDate date = ListDate.in(change, 1);
      if (Boolean.FALSE.equals(change.values()[0])) {
        dates.remove(date);
      } else if (isWanted.test(date)) {
        dates.add(date);
      }
    }
    return dates.stream().sorted(Comparator.comparingLong(ListDate::date)).toList();
  }

  @Override
  public void add(ListDate date) {
    changes.append(Key.EMPTY, date.appendTo(Key.of(true)));
  }

  @Override
  public void remove(ListDate date) {
    changes.append(Key.EMPTY, date.appendTo(Key.of(false)));
  }
}
