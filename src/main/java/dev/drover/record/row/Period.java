package dev.drover.record.row;

import static java.util.Objects.requireNonNullElse;

import dev.drover.record.FieldType;
import dev.drover.record.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stretch of time that includes its start and excludes its end, in microseconds from 1970. */
public record Period(long start, long end) {
  public static final Period ALWAYS = new Period(Long.MIN_VALUE, Long.MAX_VALUE);

  /** An end on or after this day is no end. */
  public static final LocalDate OPEN_FROM = LocalDate.of(2999, 12, 31);

  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

  /** Each bound is a date, a datetime, or null for open. */
  public static Period of(@Nullable Object start, @Nullable Object end) {
    return new Period(
        start == null ? ALWAYS.start : micros(start), end == null ? ALWAYS.end : micros(end));
  }

  public static long micros(Object temporal) {
    LocalDateTime moment = Values.moment(temporal);
    return moment.toEpochSecond(ZoneOffset.UTC) * 1_000_000
        + moment.get(ChronoField.MICRO_OF_SECOND);
  }

  /** A bound as a field of that type holds it. */
  public static @Nullable Object value(long bound, FieldType type) {
    if (isOpen(bound)) {
      return null;
    }
    LocalDateTime moment =
        EPOCH
            .plusSeconds(Math.floorDiv(bound, 1_000_000L))
            .plusNanos(Math.floorMod(bound, 1_000_000L) * 1000);
    return type == FieldType.DATE ? moment.toLocalDate() : moment;
  }

  public static boolean isOpen(long bound) {
    return bound == ALWAYS.start || bound == ALWAYS.end;
  }

  public boolean isEmpty() {
    return end <= start;
  }

  public boolean intersects(Period other) {
    return start < other.end && other.start < end;
  }

  public boolean covers(Period other) {
    return start <= other.start && other.end <= end;
  }

  public boolean includes(long moment) {
    return start <= moment && moment < end;
  }

  /** A period that intersects also those that adjoin this one. */
  public Period widened() {
    return new Period(isOpen(start) ? start : start - 1, isOpen(end) ? end : end + 1);
  }

  public Period intersection(Period other) {
    return new Period(Math.max(start, other.start), Math.min(end, other.end));
  }

  /** The parts of this that lie before and after an intersecting period. */
  public List<Period> outside(Period other) {
    return Stream.of(new Period(start, other.start), new Period(other.end, end))
        .filter(part -> !part.isEmpty())
        .toList();
  }

  /**
   * The period rules: what is left of this version when an intersecting one is added. A shared
   * start or end date leaves nothing, even if this reaches further on the other side.
   */
  public List<Period> leftBy(Period added) {
    boolean sharesDate =
        (start == added.start && !isOpen(start)) || (end == added.end && !isOpen(end));
    return sharesDate ? List.of() : outside(added);
  }

  /** Those that this intersects, of items that never intersect each other, kept by their start. */
  public <T> List<T> among(NavigableMap<Long, T> byStart, Function<T, Period> periodOf) {
    long from = requireNonNullElse(byStart.floorKey(start), start);
    return byStart.subMap(from, end).values().stream()
        .filter(item -> periodOf.apply(item).intersects(this))
        .toList();
  }

  public String describe(FieldType type) {
    return "from %s to %s"
        .formatted(
            requireNonNullElse(Values.textOrNull(value(start, type)), "the beginning"),
            requireNonNullElse(Values.textOrNull(value(end, type)), "no end"));
  }
}
