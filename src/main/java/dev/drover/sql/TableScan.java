package dev.drover.sql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.record.FieldType;
import dev.drover.record.row.Key;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the rows that meet a condition, in key order. */
public record TableScan(SqlTable table, Condition where) {
  /** A row, and the place to go on from after it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record PagedRow(@Nullable Object[] values, Key place) {}

  public long count(Session session) throws SQLException {
    return session.number(
        "SELECT COUNT(*) FROM " + table.sql() + " WHERE " + where.sql(),
        where.arguments().toArray());
  }

  public long delete(Session session) throws SQLException {
    return session.update(
        "DELETE FROM " + table.sql() + " WHERE " + where.sql(), where.arguments().toArray());
  }

  /** The session can do nothing else until this returns. */
  public void forEach(Session session, Consumer<@Nullable Object[]> taker) throws SQLException {
    session.forEachRow(
        table,
        select(where, false),
        where.arguments().toArray(),
        row -> taker.accept(table.read(row)));
  }

  /** The rows after a place, or from the start after the empty key. */
  public void page(Session session, Key after, int limit, Consumer<PagedRow> taker)
      throws SQLException {
    List<Integer> order = table.identity(table.key());
    boolean counts = order.isEmpty() && !table.own();
    long passed = counts && !after.equals(Key.EMPTY) ? (Long) after.values()[0] : 0;
    Condition rest = counts || after.equals(Key.EMPTY) ? where : where.and(beyond(order, after));
    AtomicLong number = new AtomicLong(passed);
    session.forEachRow(
        table,
        select(rest, true) + " LIMIT " + limit + " OFFSET " + passed,
        rest.arguments().toArray(),
        result -> {
          @Nullable Object[] row = table.read(result);
          taker.accept(
              new PagedRow(
                  row,
                  !order.isEmpty()
                      ? Key.of(row, order)
                      : Key.of(
                          counts ? number.incrementAndGet() : result.getLong(row.length + 1))));
        });
  }

  /** The types of the parts of a place. */
  public List<FieldType> placeTypes() {
    List<Integer> order = table.identity(table.key());
    return order.isEmpty()
        ? List.of(FieldType.INTEGER)
        : order.stream().map(position -> table.columns().get(position).field().type()).toList();
  }

  private Condition beyond(List<Integer> order, Key place) {
    if (order.isEmpty()) {
      return new Condition(SqlTable.ROW_NUMBER + " > ?", List.of(place.values()[0]), row -> 0);
    }
    Condition later = null;
    for (int part = order.size() - 1; part >= 0; part--) {
      int position = order.get(part);
      Object value = place.values()[part];
      // Only a version's start can be null, and nulls come first.
      Condition greater =
          value == null
              ? Condition.isNull(table, position).not()
              : Condition.compare(table, position, ">", value);
      later =
          later == null
              ? greater
              : Condition.compare(table, position, ">=", value).and(greater.or(later));
    }
    return requireNonNull(later);
  }

  private String select(Condition condition, boolean isPaged) {
    String from = " FROM " + table.sql() + " WHERE " + condition.sql();
    if (!table.key().isEmpty()) {
      return "SELECT "
          + table.selection()
          + from
          + " ORDER BY "
          + table.identity(table.key()).stream()
              .map(position -> sortKey(position, isPaged))
              .collect(joining(", "));
    }
    return "SELECT "
        + table.selection()
        + (table.own()
            ? ", " + SqlTable.ROW_NUMBER + from + " ORDER BY " + SqlTable.ROW_NUMBER
            : from);
  }

  private String sortKey(int position, boolean isPaged) {
    SqlColumn column = table.columns().get(position);
    boolean putsNullsLast = table.dialect() == Dialect.POSTGRESQL && !column.field().required();
    return (isPaged ? column.type().ordered(column.sql()) : column.sql())
        + (putsNullsLast && !table.key().contains(position) ? " NULLS FIRST" : "");
  }
}
