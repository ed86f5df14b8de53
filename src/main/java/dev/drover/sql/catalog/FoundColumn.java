package dev.drover.sql.catalog;

import dev.drover.record.Field;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.type.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * A column as its database describes it.
 *
 * @param field has the column's name, and no identifier yet
 * @param sqlType as the database prints it, with its size; for a domain, {@code domain}
 * @param collation null for PostgreSQL's default, and for what is no text
 */
public record FoundColumn(
    Field field,
    SqlColumn.Filling filling,
    ColumnType type,
    boolean stamped,
    String sqlType,
    @Nullable String collation) {
  public String name() {
    return field.name();
  }

  /** Whether its text is equal, and ordered, as Drover's is. */
  public boolean comparesByCodePoint() {
    return collation != null && collation.matches("C|utf8mb4_(nopad|0900)_bin");
  }
}
