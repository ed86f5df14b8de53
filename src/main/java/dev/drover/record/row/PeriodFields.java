package dev.drover.record.row;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.FieldType;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a versioned dictionary keep their period.
 *
 * @param open the date or datetime that the table stores for an open end, if not null
 * @param current the position of the column that marks the open-ended version, or -1. It is a
 *     boolean, or an integer, as which MariaDB's BOOLEAN is read
 */
public record PeriodFields(int start, int end, FieldType type, @Nullable Object open, int current) {
  private static final long OPEN_FROM = Period.micros(Period.OPEN_FROM);
  private static final long MARKS_UNTIL = Period.micros(LocalDate.of(2000, 1, 1));

  public Period of(@Nullable Object[] row) {
    Period period = Period.of(bound(row[start], "-infinity"), bound(row[end], "infinity"));
    return open != null && meansOpen(period.end())
        ? new Period(period.start(), Period.ALWAYS.end())
        : period;
  }

  /** Whether a record that ends then has no end. */
  public boolean meansOpen(long moment) {
    return moment >= OPEN_FROM || (open != null && moment == Period.micros(open));
  }

  /**
   * Whether a bound would come after the date that stands for no end, so that the table's other
   * readers would get the versions wrong. An early date, such as 1900-01-01, is only a mark.
   */
  public boolean isBeyondOpen(long moment) {
    return open != null && Period.micros(open) > MARKS_UNTIL && moment > Period.micros(open);
  }

  /** Another database may hold what is no date. */
  private static @Nullable Object bound(@Nullable Object value, String unbounded) {
    if (!(value instanceof Fault fault)) {
      return value;
    } else if (unbounded.equals(fault.value())) {
      return null;
    }
    throw new DroverException(
        ErrorCode.TARGET_UNSUITABLE, "A stored version has no valid period. " + fault.message());
  }

  /** A bound that stays is left as the table spells it. */
  public @Nullable Object[] with(@Nullable Object[] row, Period period) {
    Period former = of(row);
    @Nullable Object[] copy = row.clone();
    if (former.start() != period.start()) {
      copy[start] = Period.value(period.start(), type);
    }
    if (former.end() != period.end() || row[end] == null) {
      copy[end] = Period.isOpen(period.end()) ? open : Period.value(period.end(), type);
    }
    return copy;
  }

  /** The columns that say when a version is valid. */
  public List<Integer> positions() {
    return current < 0 ? List.of(start, end) : List.of(start, end, current);
  }
}
