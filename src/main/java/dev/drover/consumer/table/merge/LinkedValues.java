package dev.drover.consumer.table.merge;

import dev.drover.record.row.PeriodFields;
import dev.drover.sql.SqlColumn;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import org.jspecify.annotations.Nullable;

/** The values that records give, outside the key and the period. */
final class LinkedValues {
  private final int[] positions;

  LinkedValues(TableLoad load) {
    PeriodFields period = load.table().period();
    this.positions =
        load.linked().stream()
            .filter(
                position ->
                    !load.key().contains(position)
                        && (period == null || !period.positions().contains(position)))
            .mapToInt(position -> position)
            .toArray();
  }

  boolean areIn(@Nullable Object[] row, Entry entry) {
    for (int position : positions) {
      if (!SqlColumn.same(row[position], entry.values()[position])) {
        return false;
      }
    }
    return true;
  }

  /** A copy of the row, with the entry's values. */
  @Nullable Object[] putInto(@Nullable Object[] row, Entry entry) {
    @Nullable Object[] updated = row.clone();
    for (int position : positions) {
      updated[position] = entry.values()[position];
    }
    return updated;
  }
}
