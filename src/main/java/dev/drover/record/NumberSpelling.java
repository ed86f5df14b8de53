package dev.drover.record;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a file marks the decimals of its numbers. */
public enum NumberSpelling {
  /** Nothing is known, so each number's shape decides. */
  BY_SHAPE,
  /** By shape, in a file that looks continental: {@code 1.234} may be over a thousand. */
  BY_SHAPE_COMMA_LIKELY,
  DECIMAL_POINT,
  DECIMAL_COMMA;

  /** Bounds the work that one cell can cause, as {@code 1e999999999} would. */
  private static final int MOST_CHARACTERS = 1000;

  private static final int LONG_DIGITS = 18;

  private static final Pattern WITH_POINT = shape("\\.", ",");
  private static final Pattern WITH_COMMA = shape(",", ".");

  private static final Pattern UNIT = Pattern.compile("^[\\p{Sc}\\p{L}\\h]+|[\\p{Sc}\\p{L}\\h%]+$");

  private static Pattern shape(String decimalMark, String otherMark) {
    String grouped =
        "[1-9]\\d{0,2}(?<group>["
            + otherMark
            + " '\u2019\u00a0\u202f\u2009])\\d{3}(?:\\k<group>\\d{3})*";
    return Pattern.compile(
        "(?<sign>[-+\u2212]?)(?="
            + decimalMark
            + "?\\d)(?<whole>"
            + grouped
            + "|\\d*)(?:"
            + decimalMark
            + "(?<fraction>\\d*))?(?<exponent>[eE][-+]?\\d{1,3})?");
  }

  /** Whether the text can only be a number with a decimal comma. */
  public static boolean showsDecimalComma(String given) {
    if (given.indexOf(',') < 0 || given.length() > MOST_CHARACTERS) {
      return false;
    }
    String text = Spelling.strip(given);
    return read(WITH_COMMA, text) != null && read(WITH_POINT, text) == null;
  }

  /**
   * Weaker than {@link #showsDecimalComma}: {@code 1.234.567} or {@code 2,50 €} speaks only for its
   * own column.
   */
  public static boolean hintsAtDecimalComma(String text) {
    boolean hasMarks = text.indexOf(',') >= 0 || text.indexOf('.') != text.lastIndexOf('.');
    if (!hasMarks || text.length() > Field.STORED_DIGITS) {
      return false;
    }
    String bare = UNIT.matcher(text).replaceAll("");
    return read(WITH_COMMA, bare) != null && read(WITH_POINT, bare) == null;
  }

  Object parse(String text, FieldType type) {
    Object plain = parsePlain(text, type);
    if (plain instanceof Long) {
      return plain;
    }
    BigDecimal number = plain == null ? parseAnyShape(text) : (BigDecimal) plain;
    return type == FieldType.INTEGER ? Values.whole(number, text) : number;
  }

  /** The common case, such as {@code -1234.5}, needs no regular expression. Null for any other. */
  private @Nullable Object parsePlain(String text, FieldType type) {
    int length = text.length();
    int start = text.startsWith("-") ? 1 : 0;
    if (length == start || length - start > LONG_DIGITS) {
      return null;
    }
    long digits = 0;
    int mark = -1;
    for (int at = start; at < length; at++) {
      char character = text.charAt(at);
      if (isDigit(character)) {
        digits = 10 * digits + (character - '0');
      } else if (mark < 0 && at > start && isSureMark(character, length - at - 1)) {
        mark = at;
      } else {
        return null;
      }
    }
    long signed = start == 0 ? digits : -digits;
    if (mark < 0 && type == FieldType.INTEGER) {
      return signed;
    }
    return BigDecimal.valueOf(signed, mark < 0 ? 0 : length - mark - 1);
  }

  /** Before three digits, it may part the thousands. */
  private boolean isSureMark(char mark, int digitsAfter) {
    return switch (this) {
      case DECIMAL_POINT -> mark == '.';
      case DECIMAL_COMMA -> mark == ',';
      case BY_SHAPE -> mark == '.' || (mark == ',' && digitsAfter != 3);
      case BY_SHAPE_COMMA_LIKELY -> (mark == '.' || mark == ',') && digitsAfter != 3;
    };
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  private BigDecimal parseAnyShape(String text) {
    if (text.length() > MOST_CHARACTERS) {
      throw BadValue.of(text, "is too long to be a number. Correct it.");
    }
    BigDecimal withPoint = this == DECIMAL_COMMA ? null : read(WITH_POINT, text);
    BigDecimal withComma = this == DECIMAL_POINT ? null : read(WITH_COMMA, text);
    if (withPoint == null) {
      if (withComma == null) {
        throw BadValue.of(text, notANumber());
      }
      return withComma;
    }
    boolean pointIsTrusted = this == BY_SHAPE && text.indexOf(',') < 0;
    if (withComma == null || pointIsTrusted || withComma.compareTo(withPoint) == 0) {
      return withPoint;
    }
    throw BadValue.of(
        text,
        "could be %s or %s. Set the provider's decimal option to \".\" or \",\"."
            .formatted(withPoint.toPlainString(), withComma.toPlainString()));
  }

  private String notANumber() {
    return switch (this) {
      case DECIMAL_POINT ->
          "is not a number with a decimal point. Correct it, or change the decimal option.";
      case DECIMAL_COMMA ->
          "is not a number with a decimal comma. Correct it, or change the decimal option.";
      case BY_SHAPE, BY_SHAPE_COMMA_LIKELY ->
          "is not a number. Correct it, or list it in the provider's nulls option if it means no"
              + " value.";
    };
  }

  private static @Nullable BigDecimal read(Pattern shape, String text) {
    Matcher parts = shape.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    String group = parts.group("group");
    String whole = group == null ? parts.group("whole") : parts.group("whole").replace(group, "");
    boolean negative = !parts.group("sign").isEmpty() && !parts.group("sign").equals("+");
    return new BigDecimal(
        (negative ? "-" : "")
            + whole
            + "."
            + requireNonNullElse(parts.group("fraction"), "")
            + requireNonNullElse(parts.group("exponent"), ""));
  }
}
