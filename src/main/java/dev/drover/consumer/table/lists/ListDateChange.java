package dev.drover.consumer.table.lists;

import static java.util.Objects.requireNonNull;

import dev.drover.record.row.Key;
import dev.drover.record.row.ListDate;
import dev.drover.record.row.Period;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.ListDateStore;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.Scope;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a run did to one list date. It is kept as a note, for an undo.
 *
 * @param end until when the run's list held, or null if the date was only forgotten or brought back
 */
public record ListDateChange(
    @Nullable ListDate before, @Nullable ListDate after, @Nullable Long end) {
  private static final String NOTE = "list date";

  /** Empty for a note of another kind. */
  public static Optional<ListDateChange> in(Key note) {
    @Nullable Object[] parts = note.values();
    if (!NOTE.equals(parts[0])) {
      return Optional.empty();
    }
    boolean hasBefore = Boolean.TRUE.equals(parts[2]);
    return Optional.of(
        new ListDateChange(
            hasBefore ? ListDate.in(note, 4) : null,
            Boolean.TRUE.equals(parts[3])
                ? ListDate.in(note, hasBefore ? 4 + ListDate.PARTS : 4)
                : null,
            (Long) parts[1]));
  }

  public Key note() {
    Key head = Key.of(NOTE).plus(end).plus(before != null).plus(after != null);
    Key first = before == null ? head : before.appendTo(head);
    return after == null ? first : after.appendTo(first);
  }

  /** Gives the change that this makes. A replay's list may be gone, and stays so. */
  public ListDateChange takeBack(ListDateStore store) throws SQLException {
    ListDateChange reversed = new ListDateChange(/* before= */ after, /* after= */ before, end);
    if (!isOfOneLoad() || store.read(requireNonNull(after).scope()).contains(after)) {
      reversed.applyTo(store);
    }
    return reversed;
  }

  private boolean isOfOneLoad() {
    return before != null && after != null && before.serial() == after.serial();
  }

  void applyTo(ListDateStore store) throws SQLException {
    if (before != null) {
      store.remove(before);
    }
    if (after != null) {
      store.add(after);
    }
  }

  /**
   * A list that was loaded since may rest on this one, though it wrote none of the same rows. Gives
   * its date, if the change cannot be taken back for that.
   */
  public Optional<Long> obstacleIn(ListDateStore store, boolean changedRows) throws SQLException {
    ListDate own = requireNonNull(after == null ? before : after);
    List<ListDate> dates = store.read(own.scope());
    if (!isOfOneLoad()
        && !ListDate.at(dates, own.date())
            .map(ListDate::serial)
            .equals(Optional.ofNullable(after).map(ListDate::serial))) {
      return Optional.of(own.date());
    } else if (end == null) {
      return Optional.empty();
    }
    long next = ListDate.endOf(dates, own.date());
    if (changedRows && next != end) {
      return Optional.of(Math.min(next, end));
    }
    // That one was made to end at this date, or else to reach beyond it.
    return ListDate.before(dates, own.date())
        .filter(earlier -> (before == null || after == null) && earlier.lastWrite() >= own.serial())
        .map(ListDate::date);
  }

  /**
   * As {@link #obstacleIn}, among the lists of other scopes that share rows with this one's. It is
   * to be asked before any row is restored.
   */
  public Optional<Long> obstacleInOtherScopes(RowStore rows, SqlTable table) throws SQLException {
    ListDate own = requireNonNull(after == null ? before : after);
    Optional<Scope> scope = ListDates.scopeOf(own.scope(), table);
    if (end == null || scope.isEmpty()) {
      return Optional.empty();
    }
    Map<String, List<ListDate>> others =
        rows.listDates().read(null).stream().collect(Collectors.groupingBy(ListDate::scope));
    others.remove(own.scope());
    Period span = new Period(own.date(), end);
    for (List<ListDate> dates : others.values()) {
      Optional<Long> since =
          dates.stream()
              .filter(other -> other.lastWrite() >= own.lastWrite())
              .map(ListDate::date)
              .filter(date -> span.intersects(new Period(date, ListDate.endOf(dates, date))))
              .findFirst();
      Optional<Scope> other = ListDates.scopeOf(dates.get(0).scope(), table);
      if (since.isPresent()
          && other.isPresent()
          && rows.count(scope.get().in(table).and(other.get().in(table))) > 0) {
        return since;
      }
    }
    return Optional.empty();
  }
}
