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
    return new SqlTable(
        defined.database(),
        defined.schema(),
        defined.name(),
        defined.columns().stream()
            .map(
                column ->
                    stored != null && stored.has(column.field().id()) ? column : absent(column))
            .toList(),
        defined.key(),
        defined.primaryKey(),
        defined.unique(),
        defined.period(),
        defined.own(),
        defined.plain(),
        defined.unwritable(),
        stored != null);
  }

  private static SqlColumn absent(SqlColumn column) {
    return new SqlColumn("NULL", column.field(), column.filling(), column.type(), false);
  }
}
