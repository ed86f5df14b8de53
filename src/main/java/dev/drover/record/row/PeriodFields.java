package dev.drover.record.row;

import dev.drover.record.FieldType;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a versioned dictionary keep their period.
 *
 * @param open the date or datetime that the table stores for an open end, if not null
 * @param current the position of the column that marks the open-ended version, or -1. It is a
 *     boolean, or an integer, as which MariaDB's BOOLEAN is read
 */
public record PeriodFields(int start, int end, FieldType type, @Nullable Object open, int current) {
  public Period of(@Nullable Object[] row) {
    return Period.of(row[start], row[end]);
  }

  public @Nullable Object[] with(@Nullable Object[] row, Period period) {
    @Nullable Object[] copy = row.clone();
    copy[start] = Period.value(period.start(), type);
    copy[end] = Period.value(period.end(), type);
    return copy;
  }
}
