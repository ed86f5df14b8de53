package dev.drover.sql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.record.Key;
import dev.drover.record.Period;
import dev.drover.record.PeriodFields;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Finds stored rows by many keys at once. */
public record RowLookup(Session session, SqlTable table) {
  private static final int SELECTS_IN_A_UNION = 128;

  /** Takes a row, and the key that was asked for, which a collation may spell otherwise. */
  public interface Finder {
    void found(Key asked, @Nullable Object[] row);
  }

  /** The versions of a key that are wanted. */
  public record Span(Key key, Period period) {}

  private record Query(Key asked, Condition where, String ending) {}

  public void find(List<Integer> positions, Collection<Key> keys, Finder finder)
      throws SQLException {
    if (keys.isEmpty()) {
      return;
    }
    // H2 does not use an index for a list of several columns.
    if (!table.comparesExactly(positions)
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
        "SELECT %s FROM %s WHERE (%s) IN (%s)"
            .formatted(
                table.allNames(),
                table.sql(),
                table.names(positions),
                String.join(",", Collections.nCopies(keys.size(), one)));
    session.forEach(
        sql,
        keys.stream().flatMap(key -> Arrays.stream(key.values())).toArray(),
        result -> {
          @Nullable Object[] row = table.read(result);
          finder.found(Key.of(row, positions), row);
        });
  }

  /**
   * Finds, perhaps twice, every version that intersects a span, without reading whole histories.
   * Versions never intersect, so these are the ones that start within it and the last one before.
   */
  public void findVersions(Collection<Span> spans, Finder finder) throws SQLException {
    PeriodFields fields = requireNonNull(table.period());
    List<Query> queries = new ArrayList<>();
    for (Span span : spans) {
      Condition ofKey = Condition.same(table, table.key(), span.key());
      Condition open = Condition.isNull(table, fields.start());
      Object start = Period.value(span.period().start(), fields.type());
      Object end = Period.value(span.period().end(), fields.type());
      Condition within =
          start == null ? ofKey : ofKey.and(Condition.compare(table, fields.start(), ">=", start));
      queries.add(
          new Query(
              span.key(),
              end == null ? within : within.and(Condition.compare(table, fields.start(), "<", end)),
              ""));
      queries.add(new Query(span.key(), ofKey.and(open), ""));
      if (start != null) {
        String latestFirst =
            table.identity(table.key()).stream()
                .map(position -> table.column(position) + " DESC")
                .collect(joining(", "));
        queries.add(
            new Query(
                span.key(),
                ofKey.and(Condition.compare(table, fields.start(), "<", start)),
                " ORDER BY " + latestFirst + " LIMIT 1"));
      }
    }
    run(queries, finder);
  }

  /** Each row comes back with the number of its query, so the database does all the comparing. */
  private void run(List<Query> queries, Finder finder) throws SQLException {
    int together = table.dialect() == Dialect.H2 ? 1 : SELECTS_IN_A_UNION;
    String names = table.allNames();
    for (int first = 0; first < queries.size(); first += together) {
      List<Query> group = queries.subList(first, Math.min(queries.size(), first + together));
      StringJoiner sql = new StringJoiner(" UNION ALL ");
      List<Object> arguments = new ArrayList<>();
      for (int number = 0; number < group.size(); number++) {
        Query query = group.get(number);
        sql.add(
            "(SELECT "
                + names
                + ", "
                + number
                + " FROM "
                + table.sql()
                + " WHERE "
                + query.where().sql()
                + query.ending()
                + ")");
        arguments.addAll(query.where().arguments());
      }
      session.forEach(
          sql.toString(),
          arguments.toArray(),
          result ->
              finder.found(
                  group.get(result.getInt(table.columns().size() + 1)).asked(),
                  table.read(result)));
    }
  }
}
