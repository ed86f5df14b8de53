package dev.drover.sql.rows;

import dev.drover.record.Fault;
import dev.drover.record.Values;
import dev.drover.record.row.Change;
import dev.drover.sql.Session;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves PostgreSQL's sequences past the values that a load gives their columns, so that the next
 * insert that leaves such a column out still works. MariaDB does so by itself.
 */
public final class Sequences {
  /** The most values that are drawn one by one, for a user who may not set the sequence. */
  private static final long MOST_DRAWN = 10_000_000;

  private static final String OF_COLUMN =
      """
      SELECT seqrelid::regclass::text, seqincrement, seqmin, seqmax, has_sequence_privilege(seqrelid, 'SELECT'),
        has_sequence_privilege(seqrelid, 'USAGE'), has_sequence_privilege(seqrelid, 'UPDATE')
      FROM pg_attribute LEFT JOIN pg_attrdef d ON adrelid = attrelid AND adnum = attnum, pg_sequence
      WHERE attrelid = CAST(? AS regclass) AND attname = ? AND seqrelid IN (
        SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND refclassid = classid
          AND refobjid = attrelid AND refobjsubid = attnum AND deptype = 'i'
        UNION ALL
        SELECT refobjid FROM pg_depend WHERE classid = 'pg_attrdef'::regclass AND objid = d.oid
          AND refclassid = 'pg_class'::regclass AND pg_get_expr(adbin, adrelid) LIKE 'nextval(%')
      """;

  private record Sequence(
      int position,
      String sql,
      long step,
      long least,
      long most,
      boolean mayRead,
      boolean mayDraw,
      boolean maySet) {
    boolean isBefore(long one, long other) {
      return step > 0 ? one < other : one > other;
    }
  }

  private final Session session;
  private final SqlTable table;
  private final Consumer<String> warnings;
  private final List<Sequence> sequences = new ArrayList<>();

  /** For each sequence, a value that it will not give again. */
  private final Map<Sequence, Long> passed = new HashMap<>();

  public Sequences(Session session, SqlTable table, List<Integer> linked, Consumer<String> warnings)
      throws SQLException {
    this.session = session;
    this.table = table;
    this.warnings = warnings;
    for (int position : linked) {
      SqlColumn column = table.columns().get(position);
      if (table.dialect() == Dialect.POSTGRESQL
          && column.filling() == SqlColumn.Filling.GENERATED
          && column.field().type().isNumber()) {
        sequences.addAll(
            session.list(
                OF_COLUMN,
                row ->
                    new Sequence(
                        position,
                        row.getString(1),
                        row.getLong(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getBoolean(5),
                        row.getBoolean(6),
                        row.getBoolean(7)),
                table.sql(),
                column.field().name()));
      }
    }
  }

  public boolean isEmpty() {
    return sequences.isEmpty();
  }

  /** Takes changes that have been applied. */
  public void pass(List<Change> changes) throws SQLException {
    for (Sequence sequence : sequences) {
      Long known = passed.get(sequence);
      Long furthest = known;
      for (Change change : changes) {
        Long given = newValue(sequence, change);
        if (given != null && (furthest == null || sequence.isBefore(furthest, given))) {
          furthest = given;
        }
      }
      if (furthest != null && !furthest.equals(known)) {
        passed.put(sequence, advance(sequence, furthest));
      }
    }
  }

  /** Null unless the change writes a value that the sequence could give. */
  private static @Nullable Long newValue(Sequence sequence, Change change) {
    @Nullable Object[] before = change.before();
    @Nullable Object[] after = change.after();
    Object value = after == null ? null : after[sequence.position];
    if (value == null
        || value instanceof Fault
        || (before != null && value.equals(before[sequence.position]))) {
      return null;
    }
    return Values.compare(value, sequence.least) >= 0 && Values.compare(value, sequence.most) <= 0
        ? Values.decimal(value).longValue()
        : null;
  }

  private long advance(Sequence sequence, long value) throws SQLException {
    String before = sequence.step > 0 ? "<" : ">";
    if (sequence.mayRead
        && session.number(
                "SELECT COUNT(*) FROM %s WHERE last_value %s ? OR (last_value = ? AND NOT is_called)"
                    .formatted(sequence.sql, before),
                value,
                value)
            == 0) {
      return value;
    } else if (sequence.maySet) {
      // Drawn in the same statement, so that others' inserts meanwhile do not make this a step
      // back.
      return session.number(
          "SELECT CASE WHEN n %s ? THEN setval(CAST(? AS regclass), ?) ELSE n END FROM nextval(CAST(? AS regclass)) n"
              .formatted(before),
          value,
          sequence.sql,
          value,
          sequence.sql);
    } else if (sequence.mayDraw) {
      long drawn = session.number("SELECT nextval(CAST(? AS regclass))", sequence.sql);
      if (!sequence.isBefore(drawn, value)) {
        return drawn;
      } else if (((double) value - drawn) / sequence.step <= MOST_DRAWN) {
        session.number(
            "SELECT COUNT(nextval(CAST(? AS regclass))) FROM generate_series(1, ?)",
            sequence.sql,
            (value - drawn) / sequence.step);
        return value;
      }
    }
    warnings.accept(
        "The user may not move the sequence %s, so it could later give a value that this load wrote to %s. Grant UPDATE on it, and have its owner call setval."
            .formatted(sequence.sql, table.column(sequence.position)));
    return sequence.step > 0 ? sequence.most : sequence.least;
  }
}
