package dev.drover.consumer;

import static java.util.Objects.requireNonNull;

import dev.drover.record.BadValue;
import dev.drover.record.Change;
import dev.drover.record.Chunk;
import dev.drover.record.Fields;
import dev.drover.record.Key;
import dev.drover.record.RowLine;
import dev.drover.scratch.ChangeBlock;
import dev.drover.sql.RowLookup;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one consumer's journal against its table as that is now, which may have gained or widened
 * fields.
 */
public final class JournalReader {
  /**
   * A change, in the table's fields.
   *
   * @param checksum for an outline, whose {@code after} has only the key
   */
  record Recorded(Change change, @Nullable Long checksum, long weight) {}

  private final SqlTable table;
  private final JournalShape shape;
  private final Fields fields;

  /** Where each of the journal's fields is in the table, or -1. */
  private final List<Integer> positions;

  private final List<Integer> linked;

  public JournalReader(SqlTable table, JournalShape shape) {
    this.table = table;
    this.shape = shape;
    this.fields = table.fields();
    this.positions = shape.fields().stream().map(fields::indexOf).toList();
    this.linked = shape.linked().stream().map(fields::indexOf).toList();
  }

  /** False if a field that the journal has is gone, or the key is another. */
  public boolean fits() {
    return !positions.contains(-1)
        && shape.rowKey().stream().map(fields::indexOf).toList().equals(table.key());
  }

  List<Recorded> read(byte[] block) {
    List<Change> changes = ChangeBlock.unpack(block);
    return changes.stream()
        .map(
            change -> {
              if (!ChangeBlock.isOutline(block)) {
                return new Recorded(
                    new Change(
                        placed(change.before(), positions), placed(change.after(), positions)),
                    null,
                    change.weight());
              }
              @Nullable Object[] outline = requireNonNull(change.after());
              // Its rows weighed no more than a chunk.
              return new Recorded(
                  new Change(null, placed(outline, table.key())),
                  (Long) outline[outline.length - 1],
                  Chunk.MOST_BYTES / changes.size());
            })
        .toList();
  }

  private @Nullable Object @Nullable [] placed(
      @Nullable Object @Nullable [] values, List<Integer> places) {
    if (values == null) {
      return null;
    }
    @Nullable Object[] row = new Object[fields.size()];
    for (int part = 0; part < places.size(); part++) {
      try {
        row[places.get(part)] = fields.get(places.get(part)).accept(values[part]);
      } catch (BadValue storedAllTheSame) {
        row[places.get(part)] = values[part];
      }
    }
    return row;
  }

  /**
   * Whether the stored row is as the change left it. A column that someone has added to their own
   * table is their business.
   */
  boolean isAsLeft(Recorded recorded, @Nullable Object[] row) {
    @Nullable Object[] after = requireNonNull(recorded.change().after());
    Long checksum = recorded.checksum();
    for (int position = 0; position < row.length; position++) {
      if ((table.own() || positions.contains(position))
          && (checksum == null || !linked.contains(position))
          && !Objects.equals(row[position], after[position])) {
        return false;
      }
    }
    return checksum == null || checksum == RowLine.checksum(new RowLine(linked).of(row));
  }

  /** The change's earlier row, with the present values of such added columns. */
  @Nullable Object @Nullable [] restored(Recorded recorded, @Nullable Object @Nullable [] present) {
    @Nullable Object[] before = recorded.change().before();
    if (before == null || present == null || table.own()) {
      return before;
    }
    @Nullable Object[] row = present.clone();
    positions.forEach(position -> row[position] = before[position]);
    return row;
  }

  Key identityOf(@Nullable Object[] row) {
    return Key.of(row, table.identity(table.key()));
  }

  Map<Key, @Nullable Object[]> fetch(Session session, Stream<@Nullable Object @Nullable []> rows)
      throws SQLException {
    Map<Key, @Nullable Object[]> found = new HashMap<>();
    // In order, so that they can be read as a range.
    new RowLookup(session, table)
        .find(
            table.identity(table.key()),
            rows.filter(Objects::nonNull).map(this::identityOf).distinct().sorted().toList(),
            found::put);
    return found;
  }

  /**
   * For each row of an outline, its values in the journal's fields if it is still as it was
   * inserted, and else null.
   */
  public List<@Nullable Object @Nullable []> fillIn(byte[] outline) {
    List<Recorded> inserts = read(outline);
    Map<Key, @Nullable Object[]> stored =
        table
            .database()
            .transact(
                session -> fetch(session, inserts.stream().map(insert -> insert.change().after())));
    return inserts.stream()
        .<@Nullable Object @Nullable []>map(
            insert -> {
              @Nullable Object[] row =
                  stored.get(identityOf(requireNonNull(insert.change().after())));
              return row != null && isAsLeft(insert, row) ? Key.of(row, positions).values() : null;
            })
        .toList();
  }
}
