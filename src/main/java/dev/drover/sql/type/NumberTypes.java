package dev.drover.sql.type;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.drover.record.BadValue;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.Values;
import dev.drover.sql.dialect.Dialect;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The numeric columns that do not simply keep what their field accepts. */
public final class NumberTypes {
  /** A decimal has no negative zero. No other stored float is read with a zero at its end. */
  private static final BigDecimal NEGATIVE_ZERO = new BigDecimal("0.0");

  private NumberTypes() {}

  /** As the database would refuse it, so that a dry run knows too. */
  static BadValue outOfRange(Object value, String room) {
    return new BadValue(
        ErrorCode.CONSTRAINT_VIOLATED,
        "%s is out of range: the column holds %s. Correct it, or widen the column."
            .formatted(Values.text(value), room));
  }

  private static void requireNotNegative(Object number) {
    if (Values.decimal(number).signum() < 0) {
      throw outOfRange(number, "no negative numbers");
    }
  }

  /** A real's field would round a fraction away. */
  private static Field unrounded(Field field) {
    return field.withoutLimits(field.type()).withRequired(field.required());
  }

  private static Object unsigned(Object value, int bits) {
    BigDecimal number = Values.plain(Values.decimal(value));
    if (number.scale() > 0) {
      throw BadValue.of(value, "is not a whole number. Correct it, or make the column a decimal.");
    } else if (number.signum() < 0 || number.toBigInteger().bitLength() > bits) {
      throw outOfRange(number, "0 to " + BigInteger.TWO.pow(bits).subtract(BigInteger.ONE));
    }
    return value instanceof BigDecimal ? number : value;
  }

  /** BIGINT UNSIGNED, whose field is a real since no integer holds it. */
  public record UnsignedLong() implements ColumnType {
    @Override
    public Field loadedAs(Field field) {
      return unrounded(field);
    }

    @Override
    public Object fit(Object value) {
      return unsigned(value, Long.SIZE);
    }

    @Override
    public boolean keepsAsGiven() {
      return true;
    }
  }

  /** DECIMAL UNSIGNED. */
  public record UnsignedDecimal() implements ColumnType {
    @Override
    public Object fit(Object value) {
      requireNotNegative(value);
      return value;
    }

    @Override
    public boolean keepsAsGiven() {
      return true;
    }
  }

  /**
   * An integer column with less room than its field, so that a dry run too knows what it refuses.
   */
  public record Ranged(long least, long most) implements ColumnType {
    public static ColumnType ofBits(int bits, boolean unsigned) {
      return unsigned
          ? new Ranged(0, (1L << bits) - 1)
          : new Ranged(-(1L << (bits - 1)), (1L << (bits - 1)) - 1);
    }

    @Override
    public Object fit(Object value) {
      if (value instanceof Long number && (number < least || number > most)) {
        throw outOfRange(number, least + " to " + most);
      }
      return value;
    }

    @Override
    public boolean keepsAsGiven() {
      return true;
    }
  }

  /**
   * A binary float. Its value is the shortest decimal that leads to it, or with declared decimals
   * the one that MariaDB shows.
   *
   * @param digits in all, if it declares decimals
   */
  public record Floating(
      Dialect dialect, boolean single, int digits, int decimals, boolean unsigned)
      implements ColumnType {
    public Floating(Dialect dialect, boolean single, int decimals) {
      this(dialect, single, Integer.MAX_VALUE, decimals, false);
    }

    /** MariaDB would print a FLOAT with six digits. */
    @Override
    public String selected(String column) {
      return dialect == Dialect.MARIADB ? column + " + 0e0" : column;
    }

    @Override
    public @Nullable Object read(ResultSet row, int index, Field field) throws SQLException {
      String text = row.getString(index);
      if (text == null) {
        return null;
      }
      return text.equals("-0") ? NEGATIVE_ZERO : decimalOf(nearest(text));
    }

    @Override
    public Object fit(Object value) {
      BigDecimal given = Values.decimal(value);
      if (unsigned) {
        requireNotNegative(given);
      }
      if (decimals != Field.UNLIMITED) {
        given = given.setScale(decimals, RoundingMode.HALF_UP);
        if (given.precision() > digits) {
          throw outOfRange(value, (digits - decimals) + " digits before the point");
        }
      } else if (given.precision() <= (single ? 6 : 15) && Math.abs(given.scale()) < 30) {
        return value;
      }
      double number = nearest(given.toString());
      if (Double.isInfinite(number) || (number == 0 && given.signum() != 0)) {
        throw BadValue.of(
            value,
            "is outside the range of a %s-precision column. Correct it, or make the column a decimal."
                .formatted(single ? "single" : "double"));
      }
      return decimalOf(number);
    }

    /** A comparison widens the column to a double, which the decimal 0.1 would not equal. */
    @Override
    public Object bound(Object value) {
      if (value instanceof BigDecimal number
          && number.signum() == 0
          && number.scale() == NEGATIVE_ZERO.scale()) {
        return -0.0;
      }
      return single || decimals == Field.UNLIMITED ? nearest(value.toString()) : value;
    }

    @Override
    public boolean comparesExactly() {
      return false;
    }

    private double nearest(String decimal) {
      return single ? Float.parseFloat(decimal) : Double.parseDouble(decimal);
    }

    private BigDecimal decimalOf(double number) {
      if (decimals != Field.UNLIMITED) {
        return Values.plain(new BigDecimal(number).setScale(decimals, RoundingMode.HALF_EVEN));
      }
      // Java 17's own printing is not always the shortest.
      return Values.plain(
          new BigDecimal(
              single
                  ? NumberOutput.toString((float) number, true)
                  : NumberOutput.toString(number, true)));
    }
  }

  /** PostgreSQL's numeric without a scale. It tells 1.50 from 1.5, and so must an undo. */
  public record AnyScale() implements ColumnType {
    @Override
    public @Nullable Object read(ResultSet row, int index, Field field) throws SQLException {
      String text = row.getString(index);
      return text == null ? null : new BigDecimal(text);
    }

    @Override
    public boolean keepsAsGiven() {
      return true;
    }

    @Override
    public boolean comparesExactly() {
      return false;
    }

    @Override
    public boolean filtersExactly() {
      return true;
    }
  }

  /** A numeric whose scale no field can have: below zero, or above its precision. */
  public record Rounded(int digits, int scale) implements ColumnType {
    @Override
    public Object fit(Object value) {
      BigDecimal number = Values.decimal(value).setScale(scale, RoundingMode.HALF_UP);
      if (number.precision() > digits) {
        throw outOfRange(value, "numbers below 1e" + (digits - scale));
      }
      return Values.plain(number);
    }

    @Override
    public boolean comparesExactly() {
      return false;
    }
  }

  /** MariaDB's BIT and YEAR, which it shows and loads otherwise than as numbers. */
  private interface Coded extends ColumnType {
    @Override
    default String selected(String column) {
      return column + " + 0";
    }

    @Override
    default boolean loadsAsText() {
      return false;
    }

    @Override
    default boolean filtersExactly() {
      return false;
    }
  }

  /** MariaDB's BIT. */
  public record Bits(int count) implements Coded {
    @Override
    public Field loadedAs(Field field) {
      return unrounded(field);
    }

    @Override
    public Object fit(Object value) {
      return unsigned(value, count);
    }
  }

  /** MariaDB's YEAR, which takes some numbers for others: 24 is 2024. */
  public record Year() implements Coded {
    @Override
    public Object fit(Object value) {
      if (value instanceof Long year && year > 0 && year < 100) {
        throw BadValue.of(value, "would be stored as another year. Give all four digits.");
      } else if (value instanceof Long year && year != 0 && (year < 1901 || year > 2155)) {
        throw outOfRange(year, "1901 to 2155");
      }
      return value;
    }
  }
}
