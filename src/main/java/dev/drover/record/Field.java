package dev.drover.record;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * A typed position in a record.
 *
 * @param length code points of a string, total digits of a real, or {@link #UNLIMITED}
 * @param decimals digits after a real's point, or {@link #UNLIMITED}
 * @param stored whether values go into a column, which bounds a real even if the field does not
 */
public record Field(
    String id,
    String name,
    FieldType type,
    int length,
    int decimals,
    boolean required,
    boolean stored) {
  public static final int UNLIMITED = -1;
  public static final int STORED_DIGITS = 38;
  public static final int STORED_DECIMALS = 18;
  public static final int MOST_DIGITS = 65;

  public static Field of(String id, FieldType type) {
    return new Field(id, id, type, UNLIMITED, UNLIMITED, false, false);
  }

  public Field asStored() {
    return new Field(id, name, type, length, decimals, required, true);
  }

  public Field withRequired(boolean mustHaveValue) {
    return new Field(id, name, type, length, decimals, mustHaveValue, stored);
  }

  public Field withoutLimits(FieldType newType) {
    return new Field(id, name, newType, UNLIMITED, UNLIMITED, false, false);
  }

  /** Digits after the point in this real's column. */
  public int columnDecimals() {
    return decimals == UNLIMITED ? STORED_DECIMALS : decimals;
  }

  /**
   * All digits of this real's column. With a length but no decimals, the point may fall anywhere.
   */
  public int columnDigits() {
    if (length == UNLIMITED) {
      return STORED_DIGITS;
    }
    return decimals == UNLIMITED ? Math.min(MOST_DIGITS, length + STORED_DECIMALS) : length;
  }

  /** The value as this field holds it, so that equal values are {@code equals}. */
  public @Nullable Object accept(@Nullable Object given) {
    Object value = Values.convert(given, type);
    if (value == null) {
      if (required) {
        throw new BadValue(ErrorCode.REQUIRED, "A value is required. Fill it in.");
      }
      return null;
    }
    return switch (type) {
      case STRING -> fit((String) value);
      case REAL -> fit((BigDecimal) value);
      default -> value;
    };
  }

  /** The one form in which this field holds a number, whatever its size. */
  public BigDecimal rounded(BigDecimal number) {
    if (decimals != UNLIMITED) {
      return number.setScale(decimals, RoundingMode.HALF_UP);
    }
    boolean tooFine = stored && number.scale() > STORED_DECIMALS;
    return Values.plain(tooFine ? number.setScale(STORED_DECIMALS, RoundingMode.HALF_UP) : number);
  }

  private String fit(String text) {
    if (length != UNLIMITED && text.length() > length) {
      int count = text.codePointCount(0, text.length());
      if (count > length) {
        throw new BadValue(
            ErrorCode.TOO_LONG,
            "%s has %d characters, and the field holds %d. Shorten it, or raise the field's length."
                .formatted(Values.quote(text), count, length));
      }
    }
    return text;
  }

  private BigDecimal fit(BigDecimal given) {
    BigDecimal number = rounded(given);
    int whole = number.signum() == 0 ? 0 : Math.max(0, number.precision() - number.scale());
    boolean bounded = stored || length != UNLIMITED;
    if (bounded && whole > columnDigits() - columnDecimals()) {
      throw tooManyDigits(given, (columnDigits() - columnDecimals()) + " before the point");
    }
    if (length != UNLIMITED && whole + number.scale() > length) {
      throw tooManyDigits(given, length + " in all");
    }
    return number;
  }

  private static BadValue tooManyDigits(BigDecimal number, String room) {
    return new BadValue(
        ErrorCode.TOO_LONG,
        "%s has more digits than the field holds (%s). Correct it, or raise the field's length."
            .formatted(Values.quote(number), room));
  }
}
