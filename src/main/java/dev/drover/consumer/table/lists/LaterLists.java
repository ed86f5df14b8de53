package dev.drover.consumer.table.lists;

import dev.drover.record.row.ListDate;
import dev.drover.record.row.Period;
import dev.drover.sql.Condition;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.Scope;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lists of other scopes that are dated after a snapshot's. Scopes may overlap, and a key may
 * move from one to another. So for some keys, one of these is the next list.
 */
public final class LaterLists {
  /** Which rows a scope takes in, and the dates of its lists. */
  private record Lists(Predicate<@Nullable Object[]> includes, NavigableSet<Long> dates) {}

  private final TableLoad load;
  private final List<Lists> scopes = new ArrayList<>();

  LaterLists(TableLoad load) {
    this.load = load;
  }

  void open(RowStore rows, long date) throws SQLException {
    scopes.clear();
    Map<String, NavigableSet<Long>> dates = new HashMap<>();
    for (ListDate list : rows.listDates().within(new Period(date, Period.ALWAYS.end()))) {
      if (ListDates.canBound(list, load.table())) {
        dates.computeIfAbsent(list.scope(), scope -> new TreeSet<>()).add(list.date());
      }
    }
    for (Map.Entry<String, NavigableSet<Long>> lists : dates.entrySet()) {
      Optional<Scope> scope = ListDates.scopeOf(lists.getKey(), load.table());
      if (scope.isPresent()) {
        add(scope.get(), lists.getValue(), rows);
      }
    }
  }

  private void add(Scope scope, NavigableSet<Long> dates, RowStore rows) throws SQLException {
    Predicate<@Nullable Object[]> includes = row -> scope.rangeMissedBy(row) == null;
    for (int part = 0; part < scope.positions().size(); part++) {
      int position = scope.positions().get(part);
      Set<@Nullable Object> spellings = spellings(position, scope.values().values()[part], rows);
      Predicate<@Nullable Object> matches =
          value -> spellings.stream().anyMatch(spelling -> SqlColumn.same(spelling, value));
      int own = load.scope().positions().indexOf(position);
      if (own >= 0
          && load.key().contains(position)
          && !matches.test(load.scope().values().values()[own])) {
        // The two scopes have no key in common.
        return;
      }
      includes = includes.and(row -> matches.test(row[position]));
    }
    scopes.add(new Lists(includes, dates));
  }

  /** The value, and those of this load that the table's collation takes for it. */
  private Set<@Nullable Object> spellings(int position, @Nullable Object value, RowStore rows)
      throws SQLException {
    SqlTable table = load.table();
    Set<@Nullable Object> spellings = new HashSet<>();
    if (value != null && !table.comparesExactly(List.of(position))) {
      rows.forEach(
          load.scope().in(table).and(Condition.compare(table, position, "=", value)),
          row -> spellings.add(row[position]));
    }
    int own = load.scope().positions().indexOf(position);
    if (own >= 0 && !spellings.isEmpty()) {
      spellings.add(load.scope().values().values()[own]);
    }
    spellings.add(value);
    return spellings;
  }

  /**
   * The part of the span for which the snapshot decides about a record or version. It ends at a
   * list that would have had to name it, or that has given its key one of the stored versions.
   */
  public Period limit(Period span, @Nullable Object[] row, List<@Nullable Object[]> stored) {
    long end = span.end();
    for (Lists lists : scopes) {
      if (lists.includes.test(row)) {
        end = Math.min(end, lists.dates.first());
      }
      for (@Nullable Object[] version : stored) {
        Period period = load.periodOf(version);
        Long date = lists.dates.ceiling(period.start());
        if (date != null && period.includes(date) && lists.includes.test(version)) {
          end = Math.min(end, date);
        }
      }
    }
    return new Period(span.start(), end);
  }

  /**
   * What a record with that span takes from a stored version. One of another scope has lost its key
   * until a list of its own names that again.
   */
  public Period takenFrom(@Nullable Object[] version, Period span) {
    if (Period.isOpen(span.end()) || load.scope().includes(version)) {
      return span;
    }
    return new Period(
        span.start(),
        scopes.stream()
            .filter(lists -> lists.includes.test(version))
            .flatMap(lists -> Stream.ofNullable(lists.dates.ceiling(span.end())))
            .min(Long::compare)
            .orElse(Period.ALWAYS.end()));
  }
}
