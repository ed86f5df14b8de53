package dev.drover.sql;

import static java.util.Objects.requireNonNull;

import dev.drover.record.FieldType;
import dev.drover.record.Values;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * H2 sorts all rows on disk to give the first few, which takes 20 seconds for a million. One look
 * at the first sort column rules out most of them.
 */
record SortBound(SqlTable table, Condition where, TableScan.Order order) {
  private static final int MOST_HELD = 40_000;
  private static final int MOST_CHARACTERS = 500;

  /** A condition that so many first rows meet. */
  Condition ofFirst(long rows, Session session) throws SQLException {
    SqlColumn column = table.columns().get(order.position());
    // Twice as many, since some may be deleted before they are read.
    long kept = 2 * rows;
    if (kept > MOST_HELD
        || column.field().type() == FieldType.TEXT
        || column.field().length() > MOST_CHARACTERS) {
      return Condition.ALWAYS;
    }
    Comparator<Object> ascending = SortBound::compare;
    // Its head is the last of those that come first.
    PriorityQueue<Object> first =
        new PriorityQueue<>(order.descending() ? ascending : ascending.reversed());
    session.forEach(
        "SELECT %1$s FROM %2$s WHERE (%3$s) AND %1$s IS NOT NULL"
            .formatted(column.sql(), table.sql(), where.sql()),
        where.arguments().toArray(),
        row -> {
          first.add(requireNonNull(column.read(row, 1)));
          if (first.size() > kept) {
            first.remove();
          }
        });
    if (first.size() < kept) {
      return Condition.ALWAYS;
    }
    return order.descending()
        ? Condition.compare(table, order.position(), ">=", first.element())
        : Condition.compare(table, order.position(), "<=", first.element())
            .or(Condition.isNull(table, order.position()));
  }

  /** As H2 does, which orders strings by UTF-16 unit. */
  private static int compare(Object one, Object other) {
    return one instanceof String text ? text.compareTo((String) other) : Values.compare(one, other);
  }
}
