package dev.drover.consumer.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.drover.record.FieldType;
import dev.drover.record.row.Key;
import dev.drover.sql.Condition;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.catalog.TableStamp;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A few of the rows that a load wrote last, by which its table can be told from another.
 *
 * @param inserted by the whole load so far
 */
record Footprint(TableStamp stamp, long inserted, List<Row> rows) {
  private static final String NOTE = "footprint";
  private static final int NOTE_HEAD = 6;

  /**
   * One written row.
   *
   * @param key empty for a row that was appended
   * @param checksum null if it is enough that the key is there
   */
  record Row(Key key, @Nullable Long checksum) {}

  static long checksumOf(@Nullable Object[] row, List<Integer> positions) {
    return Arrays.deepHashCode(Key.of(row, positions).values());
  }

  /** An appended row cannot be read back, so it is known by the values that no server respells. */
  static List<Integer> storedAsSent(TableLoad load) {
    return load.linked().stream()
        .filter(
            position -> {
              SqlColumn column = load.table().columns().get(position);
              return load.table().plain()
                  && column.filling() != SqlColumn.Filling.GENERATED
                  && (List.of(FieldType.INTEGER, FieldType.DATE).contains(column.field().type())
                      || (column.field().type().isText() && column.keepsAsGiven()));
            })
        .toList();
  }

  /**
   * One of the rows is enough, since others may have changed or removed the rest. But a table with
   * fewer rows than were inserted may be a copy of some.
   */
  boolean isIn(RowStore table, TableStamp now, TableLoad load) throws SQLException {
    // A view need not show what was written through it, and a version may take another's place.
    if (!stamp.isView()
        && (!stamp.isSure() || now.showsRebuildSince(stamp))
        && load.table().period() == null
        && table.count(Condition.ALWAYS) < inserted) {
      return false;
    }
    AtomicBoolean isFound = new AtomicBoolean();
    if (!load.key().isEmpty()) {
      table.find(
          load.key(),
          keys(),
          (key, row) -> {
            if (rows.contains(new Row(key, null))
                || rows.contains(new Row(key, checksumOf(row, load.linked())))) {
              isFound.set(true);
            }
          });
      return rows.isEmpty() || isFound.get();
    }
    List<Integer> compared = storedAsSent(load);
    if (stamp.isView() || compared.isEmpty()) {
      return true;
    }
    table.forEach(
        Condition.ALWAYS,
        row -> {
          if (rows.contains(new Row(Key.EMPTY, checksumOf(row, compared)))) {
            isFound.set(true);
          }
        });
    return isFound.get();
  }

  Set<Key> keys() {
    return rows.stream().map(Row::key).collect(toSet());
  }

  Key toNote() {
    List<@Nullable Object> values =
        new ArrayList<>(
            List.of(NOTE, stamp.id(), stamp.storage(), stamp.isSure(), stamp.isView(), inserted));
    for (Row row : rows) {
      values.add(row.checksum());
      Collections.addAll(values, row.key().values());
    }
    return new Key(values.toArray());
  }

  /** Null for a note of another kind. A kept note ends with one more value. */
  static @Nullable Footprint fromNote(Key note, int keySize) {
    @Nullable Object[] values = note.values();
    if (!NOTE.equals(values[0])) {
      return null;
    }
    List<Row> rows = new ArrayList<>();
    for (int at = NOTE_HEAD; at + keySize + 1 < values.length; at += keySize + 1) {
      rows.add(
          new Row(
              new Key(Arrays.copyOfRange(values, at + 1, at + 1 + keySize)), (Long) values[at]));
    }
    return new Footprint(
        new TableStamp(
            (String) requireNonNull(values[1]),
            (String) requireNonNull(values[2]),
            Boolean.TRUE.equals(values[3]),
            Boolean.TRUE.equals(values[4])),
        (Long) requireNonNull(values[5]),
        rows);
  }
}
