package dev.drover.consumer.table.merge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.record.ErrorCode;
import dev.drover.record.Fields;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One unique key of a table that a definition declares, as one batch sees it. */
public final class UniqueKey {
  private final TableLoad load;
  private final RowStore lookup;
  private final List<Integer> positions;
  private final Map<Key, List<@Nullable Object[]>> stored = new HashMap<>();
  private final Map<Key, List<@Nullable Object[]>> written = new HashMap<>();
  private final Set<Key> replaced = new HashSet<>();

  private UniqueKey(TableLoad load, RowStore lookup, List<Integer> positions) {
    this.load = load;
    this.lookup = lookup;
    this.positions = positions;
  }

  /**
   * Those that matching on the load's key does not keep already. Others' keys are their database's
   * to keep.
   */
  public static List<UniqueKey> of(TableLoad load, RowStore lookup) {
    SqlTable table = load.table();
    return !table.declared()
        ? List.of()
        : Stream.concat(Stream.of(table.key()), table.unique().stream())
            .filter(
                positions ->
                    !positions.isEmpty()
                        && (load.key().isEmpty() || !positions.containsAll(load.key())))
            .map(positions -> new UniqueKey(load, lookup, positions))
            .toList();
  }

  public void fetch(List<@Nullable Object[]> rows) throws SQLException {
    List<Key> missing = new ArrayList<>();
    for (@Nullable Object[] row : rows) {
      Key values = Key.of(row, positions);
      if (values.isKnown() && stored.putIfAbsent(values, new ArrayList<>()) == null) {
        missing.add(values);
      }
    }
    lookup.find(
        positions, missing, (asked, row) -> requireNonNull(stored.get(asked)).add(outline(row)));
  }

  /** Whether another element has this row's values at the same time. */
  public boolean isTaken(@Nullable Object[] row) throws SQLException {
    Key values = Key.of(row, positions);
    fetch(Collections.singletonList(row));
    return Stream.concat(
            stored.getOrDefault(values, List.of()).stream()
                .filter(holder -> !replaced.contains(load.versionOf(holder))),
            written.getOrDefault(values, List.of()).stream())
        .anyMatch(
            holder ->
                (load.key().isEmpty() || !load.keyOf(holder).equals(load.keyOf(row)))
                    && load.periodOf(holder).intersects(load.periodOf(row)));
  }

  /** The entry refused, if its row is taken. */
  @Nullable Entry conflict(Entry entry, @Nullable Object[] row) throws SQLException {
    if (!isTaken(row)) {
      return null;
    }
    Key values = Key.of(row, positions);
    Fields fields = load.table().fields();
    return entry.refused(
        ErrorCode.CONSTRAINT_VIOLATED,
        fields,
        positions.get(0),
        "Another row has %s in %s, which must be unique. Correct one of the two."
            .formatted(
                values,
                positions.stream()
                    .map(position -> fields.get(position).id())
                    .collect(joining(", "))));
  }

  void apply(Change change) {
    @Nullable Object[] before = change.before();
    @Nullable Object[] after = change.after();
    if (before != null) {
      replaced.add(load.versionOf(before));
      written.getOrDefault(Key.of(before, positions), new ArrayList<>()).remove(before);
    }
    if (after != null && Key.of(after, positions).isKnown()) {
      written.computeIfAbsent(Key.of(after, positions), values -> new ArrayList<>()).add(after);
    }
  }

  /** Only what tells whose row it is, so that long texts are not held. */
  private @Nullable Object[] outline(@Nullable Object[] row) {
    for (int position = 0; position < row.length; position++) {
      if (row[position] instanceof String && !load.key().contains(position)) {
        row[position] = null;
      }
    }
    return row;
  }
}
