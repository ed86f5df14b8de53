package dev.drover.sql.ddl;

import dev.drover.record.Fields;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import org.jspecify.annotations.Nullable;

/**
 * One of Drover's tables as it would read once its definition was saved: new fields are null, and a
 * new table is empty.
 */
public final class UnsavedTable {
  private UnsavedTable() {}

  /** Takes the fields that the table has now, or null if there is no table. */
  public static SqlTable of(SqlTable defined, @Nullable Fields stored) {
    return defined.readAs(
        defined.columns().stream()
            .map(
                column ->
                    stored != null && stored.has(column.field().id())
                        ? column
                        : selecting(column, "NULL"))
            .toList(),
        stored != null);
  }

  /** The column, read by an expression in place of its name. */
  static SqlColumn selecting(SqlColumn column, String sql) {
    return new SqlColumn(sql, column.field(), column.filling(), column.type(), false);
  }
}
