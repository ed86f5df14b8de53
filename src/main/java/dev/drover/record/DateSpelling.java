package dev.drover.record;

import static java.util.Objects.requireNonNullElse;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a file writes its dates: by a given pattern, or in any shape that has one meaning. */
public final class DateSpelling {
  public static final DateSpelling BY_SHAPE = inOrder(DayOrder.UNKNOWN);

  private static final List<Pattern> DAY_SHAPES =
      Stream.of(
              "(?<year>\\d{4})([-/.])(?<month>\\d{1,2})\\2(?<day>\\d{1,2})",
              "(?<day>\\d{1,2})\\. ?(?<month>\\d{1,2})\\. ?(?<year>\\d{4})",
              "(?<day>\\d{1,2})[ -](?<month>[A-Za-z]{3,9})\\.?[ -](?<year>\\d{4})",
              "(?<month>[A-Za-z]{3,9})\\.? (?<day>\\d{1,2}),? (?<year>\\d{4})")
          .map(Pattern::compile)
          .toList();
  private static final Pattern DAY_AND_MONTH_IN_DOUBT =
      Pattern.compile("\\d{1,2}[-/]\\d{1,2}[-/]\\d{2,4}");
  private static final Pattern TIME =
      Pattern.compile(
          "(?:T|,?\\h+)(?<hour>\\d{1,2}):(?<minute>\\d{2})(?::(?<second>\\d{2})(?:[.,](?<fraction>\\d{1,9}))?)?"
              + "\\h*(?<half>[AP]M)?\\h*(?<offset>Z|UTC|[-+]\\d{2}(?::?\\d{2})?)?",
          Pattern.CASE_INSENSITIVE);

  private final String pattern;
  private final int thisYear;
  private final DayOrder order;
  private final @Nullable DateTimeFormatter formatter;

  private DateSpelling(String pattern, int thisYear, DayOrder order) {
    this.pattern = pattern;
    this.thisYear = thisYear;
    this.order = order;
    this.formatter = pattern.isEmpty() ? null : new DatePattern(pattern).parser(thisYear);
  }

  /** Throws {@link IllegalArgumentException} if {@link DateTimeFormatter} refuses the pattern. */
  public static DateSpelling of(String pattern) {
    return of(pattern, Year.now(ZoneOffset.UTC).getValue());
  }

  public static DateSpelling of(String pattern, int thisYear) {
    return pattern.isEmpty() ? BY_SHAPE : new DateSpelling(pattern, thisYear, DayOrder.UNKNOWN);
  }

  /** By shape, in a column whose first records show this order. */
  public static DateSpelling inOrder(DayOrder order) {
    return new DateSpelling("", 0, order);
  }

  /** Empty if dates are read by their shape. */
  public String pattern() {
    return pattern;
  }

  /** The year from which the pattern's two-digit years get their century. */
  public int thisYear() {
    return thisYear;
  }

  public DayOrder order() {
    return order;
  }

  Object parse(String text, FieldType type) {
    try {
      if (formatter == null && isPlainIsoDate(text)) {
        LocalDate day = LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10));
        return type == FieldType.DATE && day.getYear() > 0
            ? day
            : Values.temporal(day.atStartOfDay(), type, text);
      }
      LocalDateTime moment = formatter == null ? byShape(text) : byPattern(formatter, text);
      return Values.temporal(moment, type, text);
    } catch (DateTimeException e) {
      throw BadValue.of(
          text,
          formatter == null
              ? "is not a day and time that exist. Correct it, or set the provider's dateFormat"
                  + " option."
              : "is not a date in the dateFormat %s. Correct one of the two.".formatted(pattern));
    }
  }

  private LocalDateTime byShape(String text) {

    for (Pattern shape : DAY_SHAPES) {
      Matcher parts = shape.matcher(text);
      if (parts.lookingAt()) {
        LocalDate day =
            LocalDate.of(number(parts, "year"), month(parts.group("month")), number(parts, "day"));
        return withTime(day, text.substring(parts.end()));
      }
    }
    Matcher parts = DayOrder.SHAPE.matcher(text);
    if (order.isSettled() && parts.lookingAt()) {
      return withTime(dayInOrder(parts, text), text.substring(parts.end()));
    }
    throw BadValue.of(
        text,
        DAY_AND_MONTH_IN_DOUBT.matcher(text).lookingAt()
            ? whyInDoubt(parts.lookingAt())
            : "is not a date. Write it like 2024-03-01, or set the provider's dateFormat option.");
  }

  private LocalDate dayInOrder(Matcher parts, String text) {
    boolean isDayFirst = order == DayOrder.DAY_FIRST;
    if (order.with(text) != order) {
      throw BadValue.of(
          text,
          "is in a column whose first dates have the %s first. Correct it, or set the provider's dateFormat option."
              .formatted(isDayFirst ? "day" : "month"));
    }
    return LocalDate.of(
        number(parts, "year"),
        number(parts, isDayFirst ? "second" : "first"),
        number(parts, isDayFirst ? "first" : "second"));
  }

  private String whyInDoubt(boolean hasWholeYear) {
    if (!hasWholeYear) {
      return "has no year of four digits to show the order of its parts. Set the provider's"
          + " dateFormat option, such as dd/MM/yy or MM/dd/yy.";
    }
    return (order == DayOrder.MIXED
            ? "is in a column that has some dates with the day first and others with the month."
            : "is in a form that some write with the day first and others with the month.")
        + " Set the provider's dateFormat option, such as dd/MM/yyyy or MM/dd/yyyy.";
  }

  private static boolean isPlainIsoDate(String text) {
    boolean fits = text.length() == 10;
    for (int at = 0; fits && at < 10; at++) {
      char character = text.charAt(at);
      fits = (at == 4 || at == 7) ? character == '-' : isDigit(character);
    }
    return fits;
  }

  private static int digits(String text, int start, int end) {
    int number = 0;
    for (int at = start; at < end; at++) {
      number = 10 * number + (text.charAt(at) - '0');
    }
    return number;
  }

  private static LocalDateTime byPattern(DateTimeFormatter formatter, String text) {
    ParsePosition end = new ParsePosition(0);
    TemporalAccessor parsed = formatter.parse(text, end);
    LocalDate day = LocalDate.from(parsed);
    LocalTime time = parsed.query(TemporalQueries.localTime());
    String rest = text.substring(end.getIndex());
    // A time that did not resolve, as hh without AM or PM, must not pass for midnight.
    if (time == null
        && !parsed.isSupported(ChronoField.HOUR_OF_AMPM)
        && !parsed.isSupported(ChronoField.MINUTE_OF_HOUR)) {
      return withTime(day, rest);
    }
    if (time == null || !rest.isEmpty()) {
      throw new DateTimeException(text);
    }
    ZoneId zone = parsed.query(TemporalQueries.zone());
    return zone == null ? day.atTime(time) : inUtc(day.atTime(time), zone);
  }

  private static LocalDateTime withTime(LocalDate day, String text) {
    if (text.isEmpty()) {
      return day.atStartOfDay();
    }
    Matcher parts = TIME.matcher(text);
    if (!parts.matches()) {
      throw new DateTimeException(text);
    }
    int hour = number(parts, "hour");
    String half = parts.group("half");
    if (half != null) {
      hour =
          ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
              + (half.equalsIgnoreCase("PM") ? 12 : 0);
    }
    String nanos = (requireNonNullElse(parts.group("fraction"), "") + "000000000").substring(0, 9);
    LocalDateTime moment =
        day.atTime(hour, number(parts, "minute"), number(parts, "second"), Integer.parseInt(nanos));
    String offset = parts.group("offset");
    return offset == null ? moment : inUtc(moment, ZoneId.of(offset.toUpperCase(Locale.ROOT)));
  }

  private static LocalDateTime inUtc(LocalDateTime moment, ZoneId zone) {
    return moment.atZone(zone).withZoneSameInstant(ZoneOffset.UTC).toLocalDateTime();
  }

  private static int number(Matcher parts, String name) {
    return Integer.parseInt(requireNonNullElse(parts.group(name), "0"));
  }

  private static int month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    String start = text.toUpperCase(Locale.ROOT);
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(start))
        .findFirst()
        .orElseThrow(() -> new DateTimeException(text))
        .getValue();
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }
}
