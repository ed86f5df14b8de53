package dev.drover.formula;

import dev.drover.record.FieldType;
import dev.drover.record.Values;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;

/** Functions on dates and datetimes. */
final class DateFunctions {
  private static final String OUT_OF_RANGE = "the result is outside the years 1 to 9999";

  private DateFunctions() {}

  static void addTo(Functions functions) {
    functions.add(
        "Date",
        3,
        3,
        call ->
            call.strict(
                FieldType.DATE,
                DateFunctions::date,
                call.integer(0),
                call.integer(1),
                call.integer(2)));
    functions.add("Year", 1, 1, call -> part(call, ChronoField.YEAR));
    functions.add("Month", 1, 1, call -> part(call, ChronoField.MONTH_OF_YEAR));
    functions.add("Day", 1, 1, call -> part(call, ChronoField.DAY_OF_MONTH));
    functions.add("Hour", 1, 1, call -> part(call, ChronoField.HOUR_OF_DAY));
    functions.add("Minute", 1, 1, call -> part(call, ChronoField.MINUTE_OF_HOUR));
    functions.add("AddHours", 2, 2, call -> shiftTime(call, ChronoUnit.HOURS));
    functions.add("AddMinutes", 2, 2, call -> shiftTime(call, ChronoUnit.MINUTES));
    functions.add("AddDays", 2, 2, call -> shift(call, ChronoUnit.DAYS));
    functions.add("AddMonths", 2, 2, call -> shift(call, ChronoUnit.MONTHS));
    functions.add(
        "DaysBetween",
        2,
        2,
        call ->
            call.strict(
                FieldType.INTEGER,
                values -> dayNumber(values[1]) - dayNumber(values[0]),
                call.temporal(0),
                call.temporal(1)));
    functions.add(
        "Today", 0, 0, call -> Formula.constant(FieldType.DATE, call.now().toLocalDate()));
    functions.add("Now", 0, 0, call -> Formula.constant(FieldType.DATETIME, call.now()));
  }

  private static Object date(Object[] parts) {
    try {
      LocalDate day =
          LocalDate.of(
              Math.toIntExact((Long) parts[0]),
              Math.toIntExact((Long) parts[1]),
              Math.toIntExact((Long) parts[2]));
      return storable(day.atStartOfDay()).toLocalDate();
    } catch (ArithmeticException | DateTimeException e) {
      throw new DateTimeException("there is no such day in the years 1 to 9999", e);
    }
  }

  /** Takes a moment and a count. */
  private static LocalDateTime moved(Object[] values, ChronoUnit unit) {
    try {
      return storable(Values.moment(values[0]).plus((Long) values[1], unit));
    } catch (ArithmeticException | DateTimeException e) {
      throw new DateTimeException(OUT_OF_RANGE, e);
    }
  }

  private static Formula part(Arguments call, ChronoField field) {
    return call.strict(
        FieldType.INTEGER, values -> Values.moment(values[0]).getLong(field), call.temporal(0));
  }

  private static Formula shift(Arguments call, ChronoUnit unit) {
    Formula start = call.temporal(0);
    // A column with no type stays without one, so that a plain day does not gain a midnight.
    FieldType type = call.any(0).type();
    Formula shifted =
        call.strict(
            type,
            values -> {
              LocalDateTime moved = moved(values, unit);
              boolean isDay =
                  type != FieldType.DATETIME && moved.toLocalTime().equals(LocalTime.MIDNIGHT);
              return isDay ? moved.toLocalDate() : moved;
            },
            start,
            call.integer(1));
    shifted.inferred().readAs(FieldType.DATETIME);
    return shifted;
  }

  private static Formula shiftTime(Arguments call, ChronoUnit unit) {
    return call.strict(
        FieldType.DATETIME, values -> moved(values, unit), call.temporal(0), call.integer(1));
  }

  private static long dayNumber(Object temporal) {
    return Values.moment(temporal).toLocalDate().toEpochDay();
  }

  private static LocalDateTime storable(LocalDateTime moment) {
    if (moment.getYear() < 1 || moment.getYear() > 9999) {
      throw new DateTimeException(OUT_OF_RANGE);
    }
    return moment;
  }
}
