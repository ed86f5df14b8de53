package dev.drover.consumer.table.lists;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.stream.IntStream;

/** One key's history under {@code untilNext}, as the version that each day belongs to. */
final class UntilNextModel {
  static final int OPEN = 20;

  private record Version(int number, int price) {}

  private final String code;
  private final Version[] days = new Version[OPEN];
  private int versions;

  UntilNextModel(String code) {
    this.code = code;
  }

  /** Gives what the record counts as. */
  String take(int price, int start, int givenEnd, boolean skipRedundant) {
    int next = start + 1;
    while (next < OPEN && !startsOn(next)) {
      next++;
    }
    if (givenEnd != OPEN && givenEnd > next) {
      return "skipped";
    }
    int end = Math.min(givenEnd, next);
    Version valid = days[start];
    boolean replaces = startsOn(start);
    if (valid != null
        && valid.price == price
        && (skipRedundant ? endOf(start) >= end : replaces && endOf(start) == end)) {
      return "unchanged";
    }
    if (valid != null && endOf(start) > end) {
      Arrays.fill(days, end, endOf(start), replaces ? null : new Version(versions++, valid.price));
    }
    Arrays.fill(days, start, end, new Version(versions++, price));
    return replaces ? "updated" : "inserted";
  }

  private boolean startsOn(int day) {
    return days[day] != null && !days[day].equals(days[day - 1]);
  }

  private int endOf(int day) {
    return IntStream.range(day, OPEN)
        .filter(later -> !days[day].equals(days[later]))
        .findFirst()
        .orElse(OPEN);
  }

  String history() {
    return IntStream.range(1, OPEN)
        .filter(this::startsOn)
        .mapToObj(
            day ->
                "%s=%d %d-%s"
                    .formatted(code, days[day].price, day, endOf(day) == OPEN ? "" : endOf(day)))
        .collect(joining(", "));
  }
}
