package dev.drover.sql;

import static java.util.Objects.requireNonNull;

import dev.drover.record.Fault;
import dev.drover.record.Values;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.record.row.PeriodFields;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A WHERE clause. Values are always arguments, never part of the text. */
public record Condition(String sql, List<Object> arguments, Truth truth) {
  public static final Condition ALWAYS = new Condition("1 = 1", List.of(), row -> 1);

  /**
   * The same in Java, for a dry run's rows: 1 for true, -1 for false and 0 for unknown, so that AND
   * is the lesser and OR the greater.
   */
  public interface Truth {
    int of(@Nullable Object[] row);
  }

  public boolean holds(@Nullable Object[] row) {
    return truth.of(row) > 0;
  }

  /** The operator is one of SQL's six comparisons. */
  public static Condition compare(SqlTable table, int position, String operator, Object given) {
    SqlColumn column = table.columns().get(position);
    Object value = column.sought(given);
    return new Condition(
        column.type().compared(column.sql()) + " " + operator + " " + column.type().placeholder(),
        List.of(requireNonNull(column.bound(value))),
        row -> {
          Object stored = row[position];
          if (stored == null || stored instanceof Fault || value instanceof Fault) {
            return 0;
          }

          int order = Values.compare(stored, value);
          return operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=") ? 1 : -1;
        });
  }

  public static Condition isNull(SqlTable table, int position) {
    return new Condition(
        table.column(position) + " IS NULL", List.of(), row -> row[position] == null ? 1 : -1);
  }

  /** Null is the same as null. */
  public static Condition same(SqlTable table, List<Integer> positions, Key values) {
    Condition all = ALWAYS;
    for (int part = 0; part < positions.size(); part++) {
      Object value = values.values()[part];
      all =
          all.and(
              value == null
                  ? isNull(table, positions.get(part))
                  : compare(table, positions.get(part), "=", value));
    }
    return all;
  }

  /** The versions that are valid at a date or datetime. */
  public static Condition validAt(SqlTable table, Object moment) {
    return validWithin(table, moment, moment);
  }

  /**
   * The versions that are valid at some time from the first moment to the last, if there is one.
   */
  public static Condition validWithin(SqlTable table, Object first, @Nullable Object last) {
    PeriodFields period = requireNonNull(table.period());
    Condition unended = isNull(table, period.end()).or(compare(table, period.end(), ">", first));
    if (period.open() != null) {
      unended =
          unended
              .or(compare(table, period.end(), "=", period.open()))
              .or(compare(table, period.end(), ">=", Period.OPEN_FROM));
    }
    return last == null
        ? unended
        : isNull(table, period.start()).or(compare(table, period.start(), "<=", last)).and(unended);
  }

  /**
   * The rows whose parent is no key of a row that meets the other condition. It is for the database
   * alone.
   */
  public static Condition parentNotAmong(SqlTable table, int parent, Condition others) {
    return isNull(table, parent)
        .not()
        .and(
            new Condition(
                "NOT EXISTS (SELECT 1 FROM %1$s parent_ WHERE parent_.%2$s = %1$s.%3$s AND %4$s)"
                    .formatted(
                        table.sql(),
                        table.column(table.key().get(0)),
                        table.column(parent),
                        others.sql),
                others.arguments,
                row -> 0));
  }

  public Condition and(Condition other) {
    return equals(ALWAYS) ? other : join("AND", other, Math::min);
  }

  public Condition or(Condition other) {
    return join("OR", other, Math::max);
  }

  public Condition not() {
    return new Condition("NOT (" + sql + ")", arguments, row -> -truth.of(row));
  }

  private Condition join(String operator, Condition other, IntBinaryOperator both) {
    return new Condition(
        "(%s %s %s)".formatted(sql, operator, other.sql),
        Stream.concat(arguments.stream(), other.arguments.stream()).toList(),
        row -> both.applyAsInt(truth.of(row), other.truth.of(row)));
  }
}
