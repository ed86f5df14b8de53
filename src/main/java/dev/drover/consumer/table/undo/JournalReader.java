package dev.drover.consumer.table.undo;

import static java.util.Objects.requireNonNull;

import dev.drover.record.BadValue;
import dev.drover.record.Fault;
import dev.drover.record.Field;
import dev.drover.record.Fields;
import dev.drover.record.Values;
import dev.drover.record.flow.Chunk;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.record.row.RowLine;
import dev.drover.scratch.ChangeBlock;
import dev.drover.sql.Session;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.rows.RowLookup;
import dev.drover.step.sink.JournalShape;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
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
  public record Recorded(Change change, @Nullable Long checksum, long weight) {}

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

  /**
   * Whether it is of the first format and of an existing table. Then it lacks binary columns, has
   * zero dates as null and MariaDB's floats to six digits, and says nothing of cascades.
   */
  public boolean isInexact() {
    return shape.format() == 0 && !table.own();
  }

  /** Whether deleted rows had values that it lacks. */
  public boolean lacksColumns() {
    return isInexact()
        && IntStream.range(0, fields.size())
            .anyMatch(
                position ->
                    table.columns().get(position).isBinary() && !positions.contains(position));
  }

  /**
   * The columns that a restored row is given. One that was added to an existing table gets its
   * default.
   */
  List<Integer> restorable() {
    return table.writable().stream()
        .filter(position -> table.own() || positions.contains(position))
        .toList();
  }

  public List<Recorded> read(byte[] block) {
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
      row[places.get(part)] = asField(places.get(part), values[part]);
    }
    return row;
  }

  /** A value that the field could not hold without loss is a fault, which is never written back. */
  private @Nullable Object asField(int position, @Nullable Object value) {
    SqlColumn column = table.columns().get(position);
    Field field = column.field();
    if (value == null
        || value instanceof Fault
        || (value instanceof BigDecimal && column.keepsScale())) {
      return value;
    }
    try {
      Object accepted = field.accept(isInexact() ? ofDomain(column, value) : value);
      if (value instanceof BigDecimal number
          && accepted instanceof BigDecimal held
          && number.compareTo(held) != 0) {
        throw BadValue.of(value, "has more decimals than the field.");
      }
      if (table.own() && value instanceof String && !value.equals(Values.textOrNull(accepted))) {
        throw BadValue.of(value, "would not be the same text in the field's present type.");
      }
      return accepted;
    } catch (BadValue e) {
      // Another database is the judge of what its own columns take.
      return table.own() ? e.fault().inField(field.id(), Values.textOrNull(value)) : value;
    }
  }

  /** The first format has a domain's values as PostgreSQL prints them. */
  private static Object ofDomain(SqlColumn column, Object value) {
    if (!(value instanceof String text)) {
      return value;
    }
    return switch (column.field().type()) {
      case BOOLEAN -> text.equals("t");
      case DATETIME -> text.replaceFirst("\\+00$", "");
      case STRING -> column.field().length() == Field.UNLIMITED ? text : column.type().fit(text);
      default -> text;
    };
  }

  private boolean matches(int position, @Nullable Object stored, @Nullable Object recorded) {
    if (SqlColumn.same(stored, recorded)) {
      return true;
    } else if (!isInexact() || table.dialect() != Dialect.MARIADB) {
      return false;
    } else if (stored instanceof BigDecimal number && table.columns().get(position).keepsScale()) {
      return SqlColumn.same(
          new BigDecimal(number.floatValue())
              .round(new java.math.MathContext(6, RoundingMode.HALF_EVEN)),
          recorded);
    }
    return stored instanceof Fault && (recorded == null || recorded instanceof Fault);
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
          && !matches(position, row[position], after[position])) {
        return false;
      }
    }
    return checksum == null || checksum == new RowLine(linked, 1).add(row);
  }

  /** The change's earlier row, with the present values of the columns that it did not change. */
  @Nullable Object @Nullable [] restored(Recorded recorded, @Nullable Object @Nullable [] present) {
    @Nullable Object[] before = recorded.change().before();
    if (before == null || present == null || table.own()) {
      return before;
    }
    @Nullable Object[] row = present.clone();
    @Nullable Object[] after = requireNonNull(recorded.change().after());
    for (int position : positions) {
      if (!Objects.equals(before[position], after[position])) {
        row[position] = before[position];
      }
    }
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
            // An empty version may share its start with the one that is meant.
            (asked, row) -> {
              if (table.period() == null
                  || !table.period().of(row).isEmpty()
                  || !found.containsKey(asked)) {
                found.put(asked, row);
              }
            });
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
