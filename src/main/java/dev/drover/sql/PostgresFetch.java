package dev.drover.sql;

import static java.util.stream.Collectors.joining;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How many rows to fetch from PostgreSQL at once. Each fetch is a round trip, and is held whole.
 * The rows so far say nothing of the next, so where there may be large ones, the server measures
 * them first.
 */
final class PostgresFetch {
  static final int MOST_ROWS = 512;

  private static final int SMALL_ROW_BYTES = 16 << 10;
  private static final int OTHER_BYTES = 16;
  private static final long LARGE_ROWS_BYTES = 16 << 20;

  /** A table keeps large values in its TOAST table. A view or a parent has its rows elsewhere. */
  private static final String HAS_ONLY_SMALL_ROWS =
      "SELECT COUNT(*) FROM pg_class WHERE oid = to_regclass(?) AND relkind IN ('r', 'm') AND NOT"
          + " relhassubclass AND (reltoastrelid = 0 OR pg_relation_size(reltoastrelid) = 0)";

  private final Session session;
  private final Map<String, Boolean> hasOnlySmallRows = new HashMap<>();

  PostgresFetch(Session session) {
    this.session = session;
  }

  /** For when rows may have been written. */
  void forget() {
    hasOnlySmallRows.clear();
  }

  int rows(SqlTable table, String query, @Nullable Object[] arguments) throws SQLException {
    long widest = widestRow(table);
    if (widest <= SMALL_ROW_BYTES / 4) {
      return 4 * MOST_ROWS;
    } else if (!table.exists() || widest <= SMALL_ROW_BYTES || hasOnlySmallRows(table)) {
      return MOST_ROWS;
    }
    List<Long> largest = session.list(largestSizes(table, query), row -> row.getLong(1), arguments);
    long bytes = 0;
    for (int count = 0; count < largest.size(); count++) {
      bytes += largest.get(count);
      if (bytes > LARGE_ROWS_BYTES) {
        return Math.max(1, count);
      }
    }
    return MOST_ROWS;
  }

  private static long widestRow(SqlTable table) {
    long bytes = 0;
    for (SqlColumn column : table.columns()) {
      Field field = column.field();
      if (field.type() == FieldType.TEXT
          || (field.type().isText() && field.length() == Field.UNLIMITED)) {
        return Long.MAX_VALUE;
      }
      bytes += field.type().isText() ? 4L * field.length() : OTHER_BYTES;
    }
    return bytes;
  }

  private boolean hasOnlySmallRows(SqlTable table) throws SQLException {
    Boolean known = hasOnlySmallRows.get(table.sql());
    if (known == null) {
      known = session.number(HAS_ONLY_SMALL_ROWS, table.sql()) > 0;
      hasOnlySmallRows.put(table.sql(), known);
    }
    return known;
  }

  private static String largestSizes(SqlTable table, String query) {
    int width = table.columns().size();
    return "SELECT bytes FROM (SELECT %s AS bytes FROM (%s) found (%s)) sizes WHERE bytes > %d ORDER BY bytes DESC LIMIT %d"
        .formatted(
            IntStream.range(0, width)
                .filter(position -> table.columns().get(position).field().type().isText())
                .mapToObj("COALESCE(octet_length(_drover_%d::text), 0)::bigint"::formatted)
                .collect(joining(" + ")),
            query,
            IntStream.range(0, width)
                .mapToObj(position -> "_drover_" + position)
                .collect(joining(", ")),
            SMALL_ROW_BYTES,
            MOST_ROWS);
  }
}
