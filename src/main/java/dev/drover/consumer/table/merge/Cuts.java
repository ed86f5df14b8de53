package dev.drover.consumer.table.merge;

import dev.drover.record.row.Change;
import dev.drover.record.row.Period;
import dev.drover.sql.rows.VersionColumns;
import dev.drover.step.sink.TableLoad;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The changes that leave only some parts of a stored version. */
public final class Cuts {
  private final TableLoad load;
  private final List<Integer> copied;

  public Cuts(TableLoad load) {
    this.load = load;
    this.copied = load.table().period() == null ? List.of() : VersionColumns.copied(load.table());
  }

  /** Of up to two parts, the first stays the same row. It is ended before the second is added. */
  public List<Change> leave(@Nullable Object[] row, List<Period> parts) {
    Change first = new Change(row, parts.isEmpty() ? null : load.withPeriod(row, parts.get(0)));
    if (parts.size() < 2) {
      return List.of(first);
    }
    @Nullable Object[] copy = new Object[row.length];
    copied.forEach(position -> copy[position] = row[position]);
    return List.of(first, new Change(null, load.withPeriod(copy, parts.get(1)), true));
  }
}
