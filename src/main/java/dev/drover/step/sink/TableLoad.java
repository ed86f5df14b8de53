package dev.drover.step.sink;

import static java.util.Objects.requireNonNull;

import dev.drover.record.Values;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.record.row.PeriodFields;
import dev.drover.repository.DataObject;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.RowLookup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is settled about a load into a table or dictionary.
 *
 * @param key the positions that records match on; none if they are appended
 * @param linked the positions that records fill
 */
public record TableLoad(
    String step,
    DataObject.Rows target,
    List<Integer> key,
    List<Integer> linked,
    Method method,
    Scope scope,
    boolean clear,
    @Nullable CountOrShare maxDeletes,
    boolean cascade,
    Versioning versioning,
    boolean journal,
    boolean rejectsDuplicates) {
  /** Adds and updates by the table's key, with a journal and no other option. */
  public static TableLoad plain(String step, DataObject.Rows target, List<Integer> linked) {
    return new TableLoad(
        step,
        target,
        target.table().key(),
        linked,
        Method.ADD_AND_UPDATE,
        Scope.ALL,
        false,
        null,
        false,
        Versioning.NONE,
        true,
        false);
  }

  public SqlTable table() {
    return target.table();
  }

  /** Whether keys that the input lacks are deleted or closed. */
  public boolean sweeps() {
    return method == Method.REPLACE_ALL || versioning.closes();
  }

  public Key keyOf(@Nullable Object[] row) {
    return Key.of(row, key);
  }

  /** What tells a row from the others: the key, and a version's start. */
  public Key identityOf(@Nullable Object[] row) {
    return Key.of(row, table().identity(key));
  }

  /** A row that is not versioned is always valid. */
  public Period periodOf(@Nullable Object[] row) {
    PeriodFields fields = table().period();
    return fields == null ? Period.ALWAYS : fields.of(row);
  }

  /** The key, and for a version its period. */
  public Key versionOf(@Nullable Object[] row) {
    Period period = periodOf(row);
    return table().period() == null
        ? keyOf(row)
        : keyOf(row).plus(period.start()).plus(period.end());
  }

  /** The stored rows that decide what a record does. */
  public RowLookup.Span spanOf(@Nullable Object[] record) {
    return new RowLookup.Span(
        keyOf(record),
        periodOf(record),
        switch (versioning.overlaps()) {
          case REFUSE, CUT_INTO -> RowLookup.Reach.INTERSECTING;
          case UNTIL_NEXT -> RowLookup.Reach.NEXT;
          case SNAPSHOT -> RowLookup.Reach.ADJOINING;
        });
  }

  /** A version with another period, and marked as current if that has no end. */
  public @Nullable Object[] withPeriod(@Nullable Object[] row, Period period) {
    PeriodFields bounds = requireNonNull(table().period());
    @Nullable Object[] moved = bounds.with(row, period);
    if (bounds.current() >= 0) {
      moved[bounds.current()] =
          Values.convert(
              Period.isOpen(period.end()), table().columns().get(bounds.current()).field().type());
    }
    return moved;
  }

  /** The parent's key, or null for a root and outside hierarchies. */
  public @Nullable Key parentOf(@Nullable Object[] row) {
    return target.parent() < 0 || row[target.parent()] == null
        ? null
        : Key.of(row[target.parent()]);
  }

  /**
   * The table's key, if each row's is known: given by its record, or found by the key that records
   * match on.
   */
  public List<Integer> journalKey() {
    return linked.containsAll(table().key()) || !key.isEmpty() ? table().key() : List.of();
  }

  /**
   * The load as far as it matches records with rows. It deletes nothing. A list's scope decides how
   * long it holds.
   */
  public TableLoad matchingOnly() {
    return new TableLoad(
        step,
        target,
        key,
        linked,
        method == Method.REPLACE_ALL ? Method.ADD_AND_UPDATE : method,
        versioning.isSnapshot() ? scope : Scope.ALL,
        false,
        null,
        false,
        versioning.withoutClosing(),
        false,
        false);
  }
}
