package dev.drover.consumer.table.lists;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.flow.Count;
import dev.drover.record.row.Key;
import dev.drover.record.row.ListDate;
import dev.drover.record.row.Period;
import dev.drover.record.row.PeriodFields;
import dev.drover.sql.Condition;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.ListDateStore;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Scope;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The dates of the lists that a dictionary has had, as one load reads and changes them. A list's
 * date is kept by the first transaction that changes a row, or else by the last. So a load that
 * fails having changed nothing leaves no date, and no late list overwrites what one has committed.
 */
public final class ListDates {
  private static final String FOLLOWS = "follows";

  /** What this attempt's transactions have done. */
  private record Progress(
      boolean hasForgotten, boolean hasNoted, boolean hasChanged, boolean hasRows) {}

  /** What the open transaction has just done. */
  public record Written(boolean cleared, boolean changedRows, boolean accepted, boolean endsList) {}

  private final TableLoad load;
  private final List<String> scopeLines;
  private final String scope;
  private final LaterLists later;
  private List<ListDate> known = List.of();
  private long end = Period.ALWAYS.end();

  /** Whether the rows of the lists are gone: someone has emptied the table, or made it again. */
  private boolean isStale;

  private Progress committed = new Progress(false, false, false, false);
  private Progress progress = committed;

  public ListDates(TableLoad load) {
    PeriodFields period = load.table().period();
    Fields fields = load.table().fields();
    this.load = load;
    this.later = new LaterLists(load);
    this.scopeLines = load.scope().lines(fields);
    this.scope =
        period == null
            ? ""
            : Stream.concat(
                    Stream.of(Identifiers.fold(fields.get(period.start()).id())),
                    scopeLines.stream())
                .collect(joining("\n"));
  }

  public void open(RowStore rows) throws SQLException {
    if (load.versioning().isSnapshot()) {
      isStale =
          rows.count(Condition.ALWAYS) == 0
              && rows.listDates().read(null).stream().anyMatch(ListDate::hadRows);
      known = isStale ? List.of() : rows.listDates().read(scope);
      end =
          ListDate.endOf(
              known.stream().filter(other -> canBound(other, load.table())).toList(),
              load.versioning().moment());
      if (!isStale && !load.clear()) {
        later.open(rows, load.versioning().moment());
      }
    }
  }

  /** The folded identifiers of the fields that any list of this scope has given. */
  public Set<String> givenFields(ListDateStore store) throws SQLException {
    return store.read(scope).stream()
        .flatMap(list -> Stream.of(list.fields().split(" ")))
        .collect(Collectors.toSet());
  }

  /** The period's fields may have been datetimes, and a time of day bounds no version now. */
  static boolean canBound(ListDate list, SqlTable table) {
    FieldType type = requireNonNull(table.period()).type();
    return Period.micros(requireNonNull(Period.value(list.date(), type))) == list.date();
  }

  /** Reads a {@link ListDate#scope}. Empty if the table no longer has such a period or scope. */
  static Optional<Scope> scopeOf(String text, SqlTable table) {
    List<String> lines = text.lines().toList();
    PeriodFields period = table.period();
    return period != null && table.fields().indexOf(lines.get(0)) == period.start()
        ? Scope.parse(lines.subList(1, lines.size()), table.fields())
        : Optional.empty();
  }

  /** There are none until this is open. */
  public LaterLists later() {
    return later;
  }

  /** From the list's date to the next that is kept. Null if the load is no snapshot. */
  public @Nullable Period span(boolean clears) {
    return load.versioning().isSnapshot()
        ? new Period(
            load.versioning().moment(), clears || progress.hasForgotten ? Period.ALWAYS.end() : end)
        : null;
  }

  public void keep(Written written, ListDateStore store, Effects effects) throws SQLException {
    if (load.table().period() == null) {
      return;
    }
    boolean isSnapshot = load.versioning().isSnapshot();
    boolean counts = isSnapshot && (written.changedRows || written.endsList);
    boolean forgets = !progress.hasForgotten && (written.cleared || (isStale && counts));
    if (forgets) {
      for (ListDate date : store.read(null)) {
        if (isStale || date.scope().lines().toList().containsAll(scopeLines)) {
          apply(new ListDateChange(date, null, null), store, effects);
        }
      }
    }
    Progress former = progress;
    progress =
        new Progress(
            former.hasForgotten || forgets,
            true,
            former.hasChanged || written.changedRows,
            former.hasRows || written.accepted);
    boolean isFirstChange = written.changedRows && !former.hasChanged;
    if (counts && (isFirstChange || written.endsList)) {
      remember(isFirstChange, written.endsList, store, effects);
    } else if (isSnapshot && !former.hasNoted && !load.clear()) {
      effects.note(predecessor());
    }
  }

  private void remember(
      boolean isFirstChange, boolean endsList, ListDateStore store, Effects effects)
      throws SQLException {
    long date = load.versioning().moment();
    List<ListDate> dates = store.read(scope);
    ListDate before = ListDate.at(dates, date).orElse(null);
    long next = store.lastWrite() + 1;
    ListDate after =
        new ListDate(
            scope,
            date,
            // A replay, which closes nothing, only completes a list.
            before == null || (isFirstChange && load.versioning().closes())
                ? next
                : before.serial(),
            before == null || isFirstChange ? next : before.lastWrite(),
            progress.hasRows || !endsList,
            load.linked().stream()
                .map(
                    position -> Identifiers.fold(load.table().columns().get(position).field().id()))
                .collect(joining(" ")));
    if (!after.equals(before)) {
      apply(new ListDateChange(before, after, ListDate.endOf(dates, date)), store, effects);
    }
  }

  private static void apply(ListDateChange change, ListDateStore store, Effects effects)
      throws SQLException {
    change.applyTo(store);
    effects.note(change.note());
    // A transaction without records or counts would save no notes.
    effects.counted(Count.DELETED, 0);
  }

  /** The list that holds at this one's date until that is kept. */
  private Key predecessor() {
    Optional<ListDate> earlier = ListDate.before(known, load.versioning().moment());
    return Key.of(FOLLOWS)
        .plus(earlier.map(ListDate::date).orElse(null))
        .plus(earlier.map(ListDate::lastWrite).orElse(null));
  }

  /** Takes any note of an earlier attempt. */
  public void resume(Key note) {
    if (FOLLOWS.equals(note.values()[0])
        && ListDate.at(known, load.versioning().moment()).isEmpty()
        && !new Key(Arrays.copyOf(note.values(), 3)).equals(predecessor())) {
      throw new DroverException(
          ErrorCode.TARGET_CHANGED,
          "An earlier list of %s has changed since the run stopped, so the records that it found unchanged may no longer be. Start a new run."
              .formatted(load.target().id()));
    }
  }

  /** An earlier attempt has accepted a record. */
  public void resumeAccepted() {
    committed =
        new Progress(committed.hasForgotten, committed.hasNoted, committed.hasChanged, true);
    progress = committed;
  }

  public void commit() {
    committed = progress;
  }

  public void rollBack() {
    progress = committed;
  }
}
