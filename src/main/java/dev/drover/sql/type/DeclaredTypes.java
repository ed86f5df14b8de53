package dev.drover.sql.type;

import dev.drover.record.BadValue;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The columns of another database that hold the fields of a definition. */
public final class DeclaredTypes {
  private DeclaredTypes() {}

  /** Text whose collation compares by code point, as Drover does. */
  public record ExactText() implements ColumnType {
    @Override
    public boolean keepsAsGiven() {
      return true;
    }
  }

  /** MariaDB's BOOLEAN, which is a small integer. */
  public record Flag() implements ColumnType {
    @Override
    public @Nullable Object read(ResultSet row, int index, Field field) throws SQLException {
      long number = row.getLong(index);
      return row.wasNull() ? null : Values.convert(number, FieldType.BOOLEAN);
    }

    @Override
    public boolean keepsAsGiven() {
      return true;
    }
  }

  /** A decimal that may have more decimals than its field. Reading rounds none of them away. */
  public record Decimal() implements ColumnType {
    @Override
    public @Nullable Object read(ResultSet row, int index, Field field) throws SQLException {
      String text = row.getString(index);
      if (text == null) {
        return null;
      }
      BigDecimal stored = new BigDecimal(text);
      BigDecimal rounded = field.rounded(stored);
      return rounded.compareTo(stored) == 0 ? rounded : Values.plain(stored);
    }

    @Override
    public boolean keepsAsGiven() {
      return true;
    }
  }

  /** MariaDB's widest decimal, for a number that must not be rounded. */
  public record Unrounded() implements ColumnType {
    public static final int DECIMALS = 30;
    public static final int WHOLE_DIGITS = Field.MOST_DIGITS - DECIMALS;

    @Override
    public Object fit(Object value) {
      BigDecimal number = Values.plain(Values.decimal(value));
      if (number.scale() > DECIMALS || number.precision() - number.scale() > WHOLE_DIGITS) {
        throw new BadValue(
            ErrorCode.TOO_LONG,
            "%s has more digits than the column holds: %d before the point and %d after. Round it, or make the field a text."
                .formatted(Values.quote(value), WHOLE_DIGITS, DECIMALS));
      }
      return number;
    }

    @Override
    public boolean keepsAsGiven() {
      return true;
    }
  }
}
