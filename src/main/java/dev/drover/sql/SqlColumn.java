package dev.drover.sql;

import dev.drover.record.BadValue;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Field;
import dev.drover.record.Values;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.type.BinaryType;
import dev.drover.sql.type.ColumnType;
import dev.drover.sql.type.NumberTypes;
import dev.drover.sql.type.ParsedType;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column and the field that it holds.
 *
 * @param sql its name, quoted
 * @param stamped whether an update that does not set it puts the time there
 */
public record SqlColumn(
    String sql, Field field, Filling filling, ColumnType type, boolean stamped) {
  /** Where a new row's value comes from when none is given. */
  public enum Filling {
    NONE,
    DEFAULT,
    GENERATED,
    COMPUTED
  }

  public static SqlColumn own(Dialect dialect, Field field) {
    return new SqlColumn(dialect.quote(field.id()), field, Filling.NONE, ColumnType.PLAIN, false);
  }

  /** What the field cannot hold, such as NaN or a zero date, is a fault that keeps its text. */
  public @Nullable Object read(ResultSet row, int index) throws SQLException {
    try {
      return type.read(row, index, field);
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

  /** What the driver is given to store a value, or to find one that is stored. */
  public @Nullable Object bound(@Nullable Object value) {
    if (value instanceof Fault fault) {
      return fault.value();
    }
    return value == null ? null : type.bound(value);
  }

  /** The value to look for. One that does not fit is looked for as it is. */
  Object sought(Object value) {
    try {
      return value instanceof Fault ? value : type.fit(value);
    } catch (BadValue inNoRow) {
      return value;
    }
  }

  /** Whether a value that the database takes is sure to be read back as it was given. */
  public boolean keepsAsGiven() {
    return type.keepsAsGiven() && filling != Filling.GENERATED;
  }

  /** Whether a stored number may have another scale than its field would give it. */
  public boolean keepsScale() {
    return type instanceof NumberTypes.AnyScale || type instanceof NumberTypes.Floating;
  }

  /** Journals of the first format lack these columns. */
  public boolean isBinary() {
    return type instanceof BinaryType
        || (type instanceof ParsedType parsed
            && parsed.name().matches("_bytea|point|polygon|geometry"));
  }

  /** Whether two values of one column are equal, as 1.50 and 1.5 are. */
  public static boolean same(@Nullable Object one, @Nullable Object other) {
    return Objects.equals(one, other)
        || (one instanceof BigDecimal left
            && other instanceof BigDecimal right
            && left.compareTo(right) == 0);
  }
}
