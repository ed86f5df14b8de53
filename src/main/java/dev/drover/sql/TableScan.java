package dev.drover.sql;

import static java.util.Objects.requireNonNull;

import dev.drover.record.FieldType;
import dev.drover.record.row.Key;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.type.ParsedType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the rows that meet a condition, in the order that is asked for and then in key order. */
public record TableScan(SqlTable table, Condition where, List<Order> sort) {
  /** A column to sort by. Nulls are least. */
  public record Order(int position, boolean descending) {}

  public TableScan(SqlTable table, Condition where) {
    this(table, where, List.of());
  }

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
    boolean counts = !sort.isEmpty() || (order.isEmpty() && !table.own());
    long passed = counts && !after.equals(Key.EMPTY) ? (Long) after.values()[0] : 0;
    Condition rest = counts || after.equals(Key.EMPTY) ? where : where.and(beyond(order, after));
    if (!sort.isEmpty() && table.dialect() == Dialect.H2) {
      rest = rest.and(new SortBound(table, where, sort.get(0)).ofFirst(passed + limit, session));
    }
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
                  !order.isEmpty() && !counts
                      ? Key.of(row, order)
                      : Key.of(
                          counts ? number.incrementAndGet() : result.getLong(row.length + 1))));
        });
  }

  /** The types of the parts of a place. */
  public List<FieldType> placeTypes() {
    List<Integer> order = table.identity(table.key());
    return order.isEmpty() || !sort.isEmpty()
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
    boolean isNumbered = table.key().isEmpty() && table.own();
    List<String> order = new ArrayList<>(sort.stream().map(this::sortKey).toList());
    if (isNumbered) {
      order.add(SqlTable.ROW_NUMBER);
    } else if (!table.key().isEmpty()) {
      table.identity(table.key()).forEach(position -> order.add(sortKey(position, isPaged)));
    } else if (!sort.isEmpty()) {
      // Ties must fall alike on every page.
      table.columns().stream()
          .filter(column -> !(column.type() instanceof ParsedType))
          .forEach(column -> order.add(column.sql()));
    }
    return "SELECT "
        + table.selection()
        + (isNumbered ? ", " + SqlTable.ROW_NUMBER : "")
        + " FROM "
        + table.sql()
        + " WHERE "
        + condition.sql()
        + (order.isEmpty() ? "" : " ORDER BY " + String.join(", ", order));
  }

  private String sortKey(Order order) {
    SqlColumn column = table.columns().get(order.position);
    String nulls =
        table.dialect() != Dialect.POSTGRESQL || column.field().required()
            ? ""
            : order.descending ? " NULLS LAST" : " NULLS FIRST";
    return column.type().ordered(column.sql()) + (order.descending ? " DESC" : "") + nulls;
  }

  private String sortKey(int position, boolean isPaged) {
    SqlColumn column = table.columns().get(position);
    boolean putsNullsLast = table.dialect() == Dialect.POSTGRESQL && !column.field().required();
    return (isPaged ? column.type().ordered(column.sql()) : column.sql())
        + (putsNullsLast && !table.key().contains(position) ? " NULLS FIRST" : "");
  }
}
