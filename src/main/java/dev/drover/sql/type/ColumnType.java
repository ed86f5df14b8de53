package dev.drover.sql.type;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** What a column's SQL type does to a value, on its way in and out. */
public interface ColumnType {
  /** Gives back every value of its field as it was given, or refuses it. */
  ColumnType PLAIN =
      new ColumnType() {
        @Override
        public boolean keepsAsGiven() {
          return true;
        }
      };

  /** The field that a load's values pass before {@link #fit} sees them. */
  default Field loadedAs(Field field) {
    return field;
  }

  /** What a query selects in order to read the column. */
  default String selected(String column) {
    return column;
  }

  /** The column's side of a comparison. */
  default String compared(String column) {
    return column;
  }

  /** The value's side of a comparison. */
  default String placeholder() {
    return "?";
  }

  /** What to sort by, for the order to agree with comparisons. */
  default String ordered(String column) {
    return column;
  }

  /** The value in the form that {@link #fit} gives, so that the two can be compared. */
  default @Nullable Object read(ResultSet row, int index, Field field) throws SQLException {
    return switch (field.type()) {
      case STRING, TEXT, UNTYPED -> row.getString(index);
      case INTEGER -> {
        long number = row.getLong(index);
        yield row.wasNull() ? null : number;
      }
      case REAL -> {
        // Asked for as a decimal, NaN would be a driver error.
        Object number = row.getObject(index);
        yield number == null
            ? null
            : field.rounded(
                number instanceof BigDecimal exact ? exact : new BigDecimal(row.getString(index)));
      }
      case BOOLEAN -> row.getObject(index, Boolean.class);
      case DATE, DATETIME -> {
        Object value =
            field.type() == FieldType.DATE
                ? row.getObject(index, LocalDate.class)
                : row.getObject(index, LocalDateTime.class);
        yield value == null ? null : Values.temporal(Values.moment(value), field.type(), value);
      }
    };
  }

  /**
   * A field's value as the column would hold it.
   *
   * @throws BadValue if the column would do more than round or respell it
   */
  default Object fit(Object value) {
    return value;
  }

  /** What the driver is given for a value that fits. */
  default Object bound(Object value) {
    return value;
  }

  /** Whether a value that fits is sure to be read back as it was given. */
  default boolean keepsAsGiven() {
    return false;
  }

  /** Whether a bulk load stores a value's text as an insert stores the value. */
  default boolean loadsAsText() {
    return true;
  }

  /** Whether values that are no text are equal in the database only if they are in Java. */
  default boolean comparesExactly() {
    return true;
  }

  /** Whether the database compares the column with any constant as a formula does. */
  default boolean filtersExactly() {
    return comparesExactly();
  }
}
