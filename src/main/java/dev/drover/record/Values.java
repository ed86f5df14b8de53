package dev.drover.record;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/**
 * Conversion, order and text of single values. A conversion is exact or throws {@link BadValue}.
 */
public final class Values {
  private static final int QUOTED_CHARACTERS = 60;

  private Values() {}

  public static @Nullable Object convert(@Nullable Object value, FieldType type) {
    if (value instanceof Cell cell) {
      return cell.read(type);
    }
    if (value instanceof Fault fault) {
      throw new BadValue(fault);
    }
    if (value == null || type == FieldType.UNTYPED) {
      return value;
    }
    if (type.isText()) {
      return text(value);
    }
    if (value instanceof String text) {
      return Spelling.PLAIN.parse(text, type);
    }
    FieldType given = typeOf(value);
    if (given == type) {
      return value;
    }
    if (!given.convertsTo(type)) {
      throw BadValue.of(
          value,
          "is of type %s, and %s is needed. Convert it with a formula."
              .formatted(given.label(), type.label()));
    }
    return switch (type) {
      case INTEGER -> whole(decimal(value), value);
      case REAL -> decimal(value);
      case BOOLEAN -> Spelling.PLAIN.parse(text(plain(decimal(value))), type);
      default -> temporal(moment(value), type, value);
    };
  }

  public static FieldType typeOf(Object value) {
    if (value instanceof String) {
      return FieldType.STRING;
    } else if (value instanceof Long) {
      return FieldType.INTEGER;
    } else if (value instanceof BigDecimal) {
      return FieldType.REAL;
    } else if (value instanceof LocalDate) {
      return FieldType.DATE;
    } else if (value instanceof LocalDateTime) {
      return FieldType.DATETIME;
    }
    return value instanceof Boolean ? FieldType.BOOLEAN : FieldType.UNTYPED;
  }

  /** Orders two values of one kind: numbers by size, times by time, strings by code point. */
  public static int compare(Object left, Object right) {
    if (left instanceof String a && right instanceof String b) {
      return compareCodePoints(a, b);
    }
    if (left instanceof Long a && right instanceof Long b) {
      return a.compareTo(b);
    }
    return typeOf(left).isTemporal()
        ? moment(left).compareTo(moment(right))
        : decimal(left).compareTo(decimal(right));
  }

  private static int compareCodePoints(String left, String right) {
    for (int at = 0; at < Math.min(left.length(), right.length()); at++) {
      if (left.charAt(at) != right.charAt(at)) {
        return Integer.compare(left.codePointAt(at), right.codePointAt(at));
      }
    }
    return Integer.compare(left.length(), right.length());
  }

  /** An integer, real or boolean as a real. */
  public static BigDecimal decimal(Object number) {
    if (number instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return number instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) number;
  }

  /** A date or datetime as a datetime. */
  public static LocalDateTime moment(Object temporal) {
    return temporal instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) temporal;
  }

  /** Without an exponent or zeros at the end of its decimals. */
  public static BigDecimal plain(BigDecimal number) {
    BigDecimal stripped = number.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }

  static Long whole(BigDecimal number, Object asWritten) {
    try {
      return number.longValueExact();
    } catch (ArithmeticException e) {
      throw BadValue.of(
          asWritten,
          (plain(number).scale() > 0 ? "is not a whole number." : "does not fit a 64-bit integer.")
              + " Correct it, or make the field a real.");
    }
  }

  /** A moment as a date or datetime, if that type holds it exactly. */
  public static Object temporal(LocalDateTime moment, FieldType type, Object asWritten) {
    if (moment.getYear() < 1 || moment.getYear() > 9999) {
      throw BadValue.of(asWritten, "is outside the years 1 to 9999. Correct it.");
    }
    if (type == FieldType.DATETIME) {
      if (moment.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
        throw BadValue.of(asWritten, "is finer than a microsecond. Keep six decimals at most.");
      }
      return moment;
    }
    if (!moment.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw BadValue.of(
          asWritten,
          "has a time of day, which a date cannot hold. Remove it, or make the field a datetime.");
    }
    return moment.toLocalDate();
  }

  public static String text(Object value) {
    if (value instanceof Cell cell) {
      return cell.text();
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof LocalDateTime moment) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
    }
    return value.toString();
  }

  public static @Nullable String textOrNull(@Nullable Object value) {
    if (value instanceof Fault fault) {
      return fault.value();
    }
    return value == null ? null : text(value);
  }

  /** For messages: in quotes, short and on one line. */
  public static String quote(Object value) {
    String text = text(value);
    if (text.length() > 2 * QUOTED_CHARACTERS) {
      text = text.substring(0, text.offsetByCodePoints(0, QUOTED_CHARACTERS)) + "...";
    }
    return '"' + text.replaceAll("\\p{Cc}+", " ") + '"';
  }

  /** A rough count of heap bytes. */
  public static long weight(@Nullable Object[] values) {
    long bytes = 64 + 48L * values.length;
    for (Object value : values) {
      if (value instanceof String text) {
        bytes += 2L * text.length();
      } else if (value instanceof Cell cell) {
        bytes += 2L * cell.text().length();
      }
    }
    return bytes;
  }
}
