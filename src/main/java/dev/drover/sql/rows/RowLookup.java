package dev.drover.sql.rows;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.record.Fault;
import dev.drover.record.Values;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.record.row.PeriodFields;
import dev.drover.scratch.Cursor;
import dev.drover.sql.Condition;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds stored rows by many keys at once. */
public final class RowLookup {
  private static final int SELECTS_IN_A_UNION = 128;

  /** Takes a row, and the key that was asked for, which a collation may spell otherwise. */
  public interface Finder {
    void found(Key asked, @Nullable Object[] row);
  }

  /** Which versions round a period are wanted. */
  public enum Reach {
    INTERSECTING,
    /** Also those that end at its start, or start at its end. */
    ADJOINING,
    /** The one that is valid at its start, and the first that starts later. */
    NEXT
  }

  /** The versions of a key that are wanted. */
  public record Span(Key key, Period period, Reach reach) {
    public Span(Key key, Period period) {
      this(key, period, Reach.INTERSECTING);
    }

    /** Picks them, in order, from versions that are kept by their start. */
    public List<@Nullable Object[]> among(
        NavigableMap<Long, @Nullable Object[]> versions, PeriodFields bounds) {
      if (reach != Reach.NEXT) {
        return (reach == Reach.ADJOINING ? period.widened() : period).among(versions, bounds::of);
      }
      return Stream.of(versions.floorEntry(period.start()), versions.higherEntry(period.start()))
          .filter(Objects::nonNull)
          .<@Nullable Object[]>map(Map.Entry::getValue)
          .filter(row -> bounds.of(row).end() > period.start())
          .toList();
    }
  }

  private record Query(Key asked, Condition where, String ending) {}

  private final Session session;
  private final SqlTable table;
  private final String selection;
  private final String locking;

  /** Ranges are given up once one has held too many rows that nobody asked for. */
  private boolean rangesPay;

  public RowLookup(Session session, SqlTable table) {
    this(session, table, "");
  }

  /**
   * Waits for those who are changing the rows, and keeps others from it until the transaction ends.
   */
  static RowLookup forUpdate(Session session, SqlTable table) {
    return new RowLookup(session, table, " FOR UPDATE");
  }

  private RowLookup(Session session, SqlTable table, String locking) {
    this.locking = locking;
    this.selection = table.selection();
    this.session = session;
    this.table = table;
    // H2 orders strings by UTF-16 unit, and a range would lock rows that nobody asked for.
    this.rangesPay = table.dialect() != Dialect.H2 && locking.isEmpty();
  }

  /** The keys differ from each other. */
  public void find(List<Integer> positions, Collection<Key> keys, Finder finder)
      throws SQLException {
    List<Key> rest =
        rangesPay
                && keys.size() > 1
                && positions.size() == 1
                && table.comparesExactly(positions)
                && hasOneRowEach(positions)
                && ascend(keys)
            ? findInRange(positions.get(0), List.copyOf(keys), finder)
            : List.copyOf(keys);
    if (!rest.isEmpty()) {
      findEach(positions, rest, finder);
    }
  }

  private boolean hasOneRowEach(List<Integer> positions) {
    return table.period() == null && table.isIndexed(positions);
  }

  private static boolean ascend(Collection<Key> keys) {
    Object last = null;
    for (Key key : keys) {
      Object value = key.values()[0];
      if (value == null
          || value instanceof Fault
          || (last != null && Values.compare(last, value) >= 0)) {
        return false;
      }
      last = value;
    }
    return true;
  }

  /** Far cheaper than a list for the server. Gives the keys that the range did not reach. */
  private List<Key> findInRange(int position, List<Key> keys, Finder finder) throws SQLException {
    int most = 2 * keys.size();
    AtomicInteger read = new AtomicInteger();
    Cursor<Key> due = Cursor.over(keys.iterator());
    session.forEachRow(
        table,
        // Not BETWEEN, which MariaDB takes for an equality if the bounds differ only in case.
        "SELECT %1$s FROM %2$s WHERE %3$s >= ? AND %3$s <= ? ORDER BY %3$s LIMIT %4$d"
            .formatted(selection, table.sql(), table.column(position), most),
        new Object[] {keys.get(0).values()[0], keys.get(keys.size() - 1).values()[0]},
        result -> {
          @Nullable Object[] row = table.read(result);
          Object stored = requireNonNull(row[position]);
          read.incrementAndGet();
          while (due.hasNext()
              && !(stored instanceof Fault)
              && Values.compare(requireNonNull(due.peek().values()[0]), stored) <= 0) {
            Key asked = due.next();
            if (stored.equals(asked.values()[0])) {
              finder.found(asked, row);
            }
          }
        });
    List<Key> rest = new ArrayList<>();
    rangesPay = read.get() < most;
    if (!rangesPay) {
      due.forEachRemaining(rest::add);
    }
    return rest;
  }

  private void findEach(List<Integer> positions, List<Key> keys, Finder finder)
      throws SQLException {
    // H2 does not use an index for a list of several columns.
    if (!table.comparesExactly(positions)
        || !keys.stream().allMatch(Key::isKnown)
        || (table.dialect() == Dialect.H2 && positions.size() > 1)) {
      run(
          keys.stream()
              .map(key -> new Query(key, Condition.same(table, positions, key), ""))
              .toList(),
          finder);
      return;
    }
    String one = positions.size() == 1 ? "?" : "(" + "?,".repeat(positions.size() - 1) + "?)";
    String sql =
        "SELECT %s FROM %s WHERE (%s) IN (%s)%s"
            .formatted(
                selection,
                table.sql(),
                table.names(positions),
                String.join(",", Collections.nCopies(keys.size(), one)),
                locking);
    session.forEachRow(
        table,
        sql,
        keys.stream().flatMap(key -> Arrays.stream(key.values())).toArray(),
        result -> {
          @Nullable Object[] row = table.read(result);
          finder.found(Key.of(row, positions), row);
        });
  }

  /**
   * Finds, perhaps twice, every version that a span wants, without reading whole histories.
   * Versions never intersect, so these are the ones that start within it and their neighbours.
   */
  public void findVersions(Collection<Span> spans, Finder finder) throws SQLException {
    PeriodFields fields = requireNonNull(table.period());
    List<Query> queries = new ArrayList<>();
    for (Span span : spans) {
      Condition ofKey = Condition.same(table, table.key(), span.key());
      Condition open = Condition.isNull(table, fields.start());
      Object start = Period.value(span.period().start(), fields.type());
      Object end = Period.value(span.period().end(), fields.type());
      boolean wantsNext = span.reach() == Reach.NEXT;
      Condition later =
          ofKey.and(start == null ? open.not() : starts(wantsNext ? ">" : ">=", start));
      queries.add(
          wantsNext
              ? new Query(span.key(), later, firstBy(""))
              : new Query(span.key(), end == null ? later : later.and(starts("<=", end)), ""));
      queries.add(new Query(span.key(), ofKey.and(open), ""));
      if (start != null) {
        queries.add(
            new Query(
                span.key(), ofKey.and(starts(wantsNext ? "<=" : "<", start)), firstBy(" DESC")));
      }
    }
    run(queries, finder);
  }

  private Condition starts(String operator, Object moment) {
    return Condition.compare(table, requireNonNull(table.period()).start(), operator, moment);
  }

  private String firstBy(String direction) {
    return table.identity(table.key()).stream()
        .map(position -> table.column(position) + direction)
        .collect(joining(", ", " ORDER BY ", " LIMIT 1"));
  }

  /** Each row comes back with the number of its query, so the database does all the comparing. */
  private void run(List<Query> queries, Finder finder) throws SQLException {
    int together = table.dialect() == Dialect.H2 ? 1 : SELECTS_IN_A_UNION;
    for (int first = 0; first < queries.size(); first += together) {
      List<Query> group = queries.subList(first, Math.min(queries.size(), first + together));
      StringJoiner sql = new StringJoiner(" UNION ALL ");
      List<Object> arguments = new ArrayList<>();
      for (int number = 0; number < group.size(); number++) {
        Query query = group.get(number);
        sql.add(
            // PostgreSQL locks in a union only from inside a subquery.
            (locking.isEmpty() || table.dialect() != Dialect.POSTGRESQL
                    ? "(%s)"
                    : "(SELECT * FROM (%s) locked)")
                .formatted(
                    "SELECT %s, %d FROM %s WHERE %s%s%s"
                        .formatted(
                            selection,
                            number,
                            table.sql(),
                            query.where().sql(),
                            query.ending(),
                            locking)));
        arguments.addAll(query.where().arguments());
      }
      session.forEachRow(
          table,
          sql.toString(),
          arguments.toArray(),
          result ->
              finder.found(
                  group.get(result.getInt(table.columns().size() + 1)).asked(),
                  table.read(result)));
    }
  }
}
