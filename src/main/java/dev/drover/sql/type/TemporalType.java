package dev.drover.sql.type;

import dev.drover.record.BadValue;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import dev.drover.sql.dialect.Dialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/**
 * A date or datetime column of an existing table.
 *
 * @param secondDigits the decimals of a second that it keeps
 * @param lastSecond from 1970, of MariaDB's TIMESTAMP; 0 for a column that holds any year
 */
public record TemporalType(Dialect dialect, int secondDigits, boolean zoned, long lastSecond)
    implements ColumnType {
  public static final int MICROSECONDS = 6;

  public TemporalType(Dialect dialect, int secondDigits, boolean zoned) {
    this(dialect, secondDigits, zoned, 0);
  }

  /** MariaDB's driver would give a zero date as null. */
  @Override
  public String selected(String column) {
    return dialect == Dialect.MARIADB ? "CONCAT(" + column + ")" : column;
  }

  @Override
  public @Nullable Object read(ResultSet row, int index, Field field) throws SQLException {
    if (dialect == Dialect.MARIADB) {
      String text = row.getString(index);
      return text == null ? null : Values.temporal(parse(text), field.type(), text);
    } else if (!zoned) {
      String text = field.type() == FieldType.DATE ? row.getString(index) : null;
      // The driver has the server write ISO dates. Infinity and far years have other lengths.
      return text != null && text.length() == 10
          ? parse(text).toLocalDate()
          : ColumnType.super.read(row, index, field);
    }
    OffsetDateTime moment = row.getObject(index, OffsetDateTime.class);
    return moment == null
        ? null
        : Values.temporal(
            moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime(), field.type(), moment);
  }

  /** Takes 2024-03-01, perhaps with 09:30:00 and decimals. A formatter is several times slower. */
  private static LocalDateTime parse(String text) {
    LocalDate day = LocalDate.of(part(text, 0, 4), part(text, 5, 7), part(text, 8, 10));
    int end = text.length();
    return end == 10
        ? day.atStartOfDay()
        : day.atTime(
            part(text, 11, 13),
            part(text, 14, 16),
            part(text, 17, 19),
            end == 19 ? 0 : part(text, 20, end) * (int) Math.pow(10, 29 - end));
  }

  private static int part(String text, int start, int end) {
    return Integer.parseInt(text, start, end, 10);
  }

  @Override
  public Object fit(Object value) {
    if (secondDigits < MICROSECONDS
        && value instanceof LocalDateTime moment
        && moment.get(ChronoField.NANO_OF_SECOND) % (int) Math.pow(10, 9 - secondDigits) != 0) {
      throw tooFine();
    } else if (lastSecond > 0 && value instanceof LocalDateTime moment) {
      long second = moment.toEpochSecond(ZoneOffset.UTC);
      if (second < 1 || second > lastSecond) {
        throw NumberTypes.outOfRange(
            moment,
            "1970-01-01T00:00:01 to " + LocalDateTime.ofEpochSecond(lastSecond, 0, ZoneOffset.UTC));
      }
    }
    return value;
  }

  static BadValue tooFine() {
    return new BadValue(
        ErrorCode.BAD_VALUE,
        "The column keeps fewer decimals of a second than this time has. Round it, or widen the"
            + " column.");
  }

  @Override
  public boolean keepsAsGiven() {
    return true;
  }
}
