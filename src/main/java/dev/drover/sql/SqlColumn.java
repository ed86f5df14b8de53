package dev.drover.sql;

import dev.drover.record.BadValue;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/**
 * A column and the field that it holds.
 *
 * @param sql its name, quoted
 * @param secondDigits the decimals of a second that a datetime column keeps
 */
public record SqlColumn(
    String sql, Field field, Filling filling, Reading reading, int secondDigits) {
  static final int MICROSECONDS = 6;

  /** Where a new row's value comes from when none is given. */
  public enum Filling {
    NONE,
    DEFAULT,
    GENERATED,
    COMPUTED
  }

  /** What the driver's value needs before it is the field's. */
  enum Reading {
    PLAIN,
    PADDED,
    ZONED,
    FLOATING,
    /** Bits and years, whose text is not their value. */
    CODED,
    /** Text that the database parses and spells anew, such as an enum, a time or JSON. */
    RESPELT
  }

  static SqlColumn own(Dialect dialect, Field field) {
    return new SqlColumn(
        dialect.quote(field.id()), field, Filling.NONE, Reading.PLAIN, MICROSECONDS);
  }

  /** The value in the form that {@link Field#accept} gives, so that the two can be compared. */
  @Nullable Object read(ResultSet row, int index) throws SQLException {
    if (field.type().isText()) {
      String text = row.getString(index);
      return text != null && reading == Reading.PADDED ? text.replaceFirst(" ++$", "") : text;
    } else if (field.type() == FieldType.INTEGER) {
      long number = row.getLong(index);
      return row.wasNull() ? null : number;
    } else if (field.type() == FieldType.BOOLEAN) {
      return row.getObject(index, Boolean.class);
    }
    try {
      return field.type() == FieldType.REAL ? real(row, index) : temporal(row, index);
    } catch (NumberFormatException | DateTimeException | BadValue e) {
      String text = row.getString(index);
      return new Fault(
          ErrorCode.BAD_VALUE,
          field.id(),
          text,
          "The table holds %s, which is no %s. Correct it there."
              .formatted(Values.quote(String.valueOf(text)), field.type().label()));
    }
  }

  private @Nullable Object real(ResultSet row, int index) throws SQLException {
    // As text, a float is its shortest decimal, and NaN is no driver error.
    String text = row.getString(index);
    return text == null ? null : field.rounded(new BigDecimal(text));
  }

  private @Nullable Object temporal(ResultSet row, int index) throws SQLException {
    Object value;
    if (reading == Reading.ZONED) {
      OffsetDateTime moment = row.getObject(index, OffsetDateTime.class);
      value =
          moment == null ? null : moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
    } else {
      value =
          field.type() == FieldType.DATE
              ? row.getObject(index, LocalDate.class)
              : row.getObject(index, LocalDateTime.class);
    }
    return value == null ? null : Values.temporal(Values.moment(value), field.type(), value);
  }

  /** Whether the database would drop part of this value without a word. */
  public boolean wouldCut(@Nullable Object value) {
    return secondDigits < MICROSECONDS
        && value instanceof LocalDateTime moment
        && moment.get(ChronoField.NANO_OF_SECOND) % (int) Math.pow(10, 9 - secondDigits) != 0;
  }

  /** Whether a value that the database takes is sure to be read back as it was given. */
  public boolean keepsAsGiven() {
    return (reading == Reading.PLAIN || reading == Reading.ZONED) && filling != Filling.GENERATED;
  }
}
