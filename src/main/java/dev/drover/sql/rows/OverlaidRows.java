package dev.drover.sql.rows;

import static java.util.Objects.requireNonNull;

import dev.drover.record.Values;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.record.row.PeriodFields;
import dev.drover.scratch.Cursor;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Sorter;
import dev.drover.scratch.Spool;
import dev.drover.scratch.ValueCodec;
import dev.drover.sql.Condition;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.References;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.Mark;

/** A table as a dry run sees it. It only reads the real one. */
public final class OverlaidRows implements RowStore {
  private final SqlRows real;
  private final SqlTable table;
  private final Overlay overlay;
  private final Scratch scratch;
  private long committed;

  public OverlaidRows(SqlRows real, Overlay overlay, Scratch scratch) {
    this.real = real;
    this.table = real.table();
    this.overlay = overlay;
    overlay.widenTo(table.columns().size());
    this.scratch = scratch;
    this.committed = overlay.mark();
  }

  @Override
  public void find(List<Integer> positions, Collection<Key> keys, RowLookup.Finder finder)
      throws SQLException {
    Predicate<@Nullable Object[]> shown = overlay.shows(table.key().isEmpty());
    // A collation may have found a row under another spelling, which its changed self still has.
    Map<Key, Key> spellings = new HashMap<>();
    real.find(
        positions,
        keys,
        (asked, row) -> {
          spellings.put(asked, Key.of(row, positions));
          if (shown.test(row)) {
            finder.found(asked, row);
          }
        });
    keys.forEach(
        key ->
            overlay
                .added(positions, spellings.getOrDefault(key, key))
                .forEach(row -> finder.found(key, row)));
  }

  @Override
  public void findVersions(Collection<RowLookup.Span> spans, RowLookup.Finder finder)
      throws SQLException {
    Predicate<@Nullable Object[]> shown = overlay.shows(false);
    Set<RowLookup.Span> tried = new HashSet<>();
    Map<Key, Key> spellings = new HashMap<>();
    PeriodFields bounds = requireNonNull(table.period());
    for (Collection<RowLookup.Span> due = spans; !due.isEmpty(); ) {
      Set<RowLookup.Span> further = new LinkedHashSet<>();
      boolean wantsNext = due.stream().anyMatch(span -> span.reach() == RowLookup.Reach.NEXT);
      real.findVersions(
          due,
          (asked, row) -> {
            spellings.put(asked, Key.of(row, table.key()));
            if (shown.test(row)) {
              finder.found(asked, row);
            } else if (wantsNext) {
              // The version that is next by now may lie beyond this one.
              further.add(new RowLookup.Span(asked, bounds.of(row), RowLookup.Reach.NEXT));
            }
          });
      further.removeIf(span -> !tried.add(span));
      due = further;
    }
    for (RowLookup.Span span : spans) {
      NavigableMap<Long, @Nullable Object[]> added = new TreeMap<>();
      overlay
          .added(table.key(), spellings.getOrDefault(span.key(), span.key()))
          .forEach(row -> added.put(bounds.of(row).start(), row));
      span.among(added, bounds).forEach(row -> finder.found(span.key(), row));
    }
  }

  @Override
  public void forEach(Condition where, Consumer<@Nullable Object[]> taker) throws SQLException {
    List<Integer> identity = table.identity(table.key());
    Comparator<@Nullable Object[]> order =
        (left, right) -> Key.of(left, identity).compareTo(Key.of(right, identity));
    try (Scratch own = scratch.child()) {
      Sorter<@Nullable Object[]> sorter =
          Sorter.in(own, ValueCodec.PLAIN, order, Values::weight, () -> {});
      overlay.forEachAdded(
          (row, slot) -> {
            if (where.holds(row)) {
              sorter.add(row);
            }
          });
      Cursor<@Nullable Object[]> added = sorter.sorted();
      Predicate<@Nullable Object[]> shown = overlay.shows(table.key().isEmpty());
      real.forEach(
          where,
          row -> {
            while (added.hasNext() && order.compare(added.peek(), row) < 0) {
              taker.accept(added.next());
            }
            if (shown.test(row)) {
              taker.accept(row);
            }
          });
      added.forEachRemaining(taker);
    }
  }

  @Override
  public long count(Condition where) throws SQLException {
    AtomicLong count = new AtomicLong();
    forEach(where, row -> count.incrementAndGet());
    return count.get();
  }

  @Override
  public long delete(Condition where) throws SQLException {
    try (Spool<@Nullable Object[]> rows = scratch.spool(ValueCodec.PLAIN)) {
      forEach(where, rows::add);
      rows.forEach(row -> overlay.apply(new Change(row, null)));
      return rows.size();
    }
  }

  @Override
  public void apply(List<Change> changes) {
    changes.forEach(overlay::apply);
  }

  @Override
  public ListDateStore listDates() {
    return overlay.over(real.listDates());
  }

  @Override
  public References references() {
    return real.references();
  }

  /** The real one is marked too: on PostgreSQL, even a read that fails spoils its transaction. */
  @Override
  public Mark mark() throws SQLException {
    long state = overlay.mark();
    Mark reading = real.mark();
    return new Mark() {
      @Override
      public void rollBack() throws SQLException {
        overlay.rollBackTo(state);
        reading.rollBack();
      }

      @Override
      public void release() throws SQLException {
        reading.release();
      }
    };
  }

  public void commit() throws SQLException {
    committed = overlay.mark();
    real.rollback();
  }

  @Override
  public void rollback() throws SQLException {
    overlay.rollBackTo(committed);
    real.rollback();
  }

  @Override
  public boolean lockAsRead(List<Change> changes) {
    return true;
  }
}
