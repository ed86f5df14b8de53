package dev.drover.consumer.table.delete;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.table.lists.LaterLists;
import dev.drover.record.FieldType;
import dev.drover.record.row.Period;
import dev.drover.sql.Condition;
import dev.drover.sql.SqlTable;
import dev.drover.step.sink.Versioning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is taken from the rows that go: those that are valid at some time in {@code met} lose {@code
 * removed}, up to any of the {@code later} lists that decides about them.
 */
record Closing(Period met, Period removed, @Nullable LaterLists later) {
  static final Closing DELETION = new Closing(Period.ALWAYS, Period.ALWAYS, null);

  /** Takes the span of a snapshot's list. */
  static Closing of(Versioning versioning, @Nullable Period listSpan, LaterLists later) {
    if (listSpan != null) {
      return new Closing(listSpan, listSpan, later);
    } else if (!versioning.closes()) {
      return DELETION;
    }
    long moment = versioning.moment();
    return new Closing(
        new Period(moment, moment + 1), new Period(moment, Period.ALWAYS.end()), null);
  }

  Period removedFrom(@Nullable Object[] row) {
    return later == null ? removed : later.limit(removed, row, List.of());
  }

  boolean deletes() {
    return equals(DELETION);
  }

  Condition in(SqlTable table) {
    if (deletes()) {
      return Condition.ALWAYS;
    }
    FieldType type = requireNonNull(table.period()).type();
    return Condition.validWithin(
        table,
        requireNonNull(Period.value(met.start(), type)),
        Period.isOpen(met.end()) ? null : Period.value(met.end() - 1, type));
  }
}
