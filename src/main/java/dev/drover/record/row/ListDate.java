package dev.drover.record.row;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A date for which a {@code snapshot} has loaded a whole list.
 *
 * @param scope a line for the period's start field, and one for each part of the load's scope
 * @param date as a bound of a {@link Period}
 * @param serial greater for a list of this table that was loaded later
 * @param lastWrite as the serial, but a replay of the list raises it too
 * @param hadRows whether the list put any row into the table
 * @param fields the identifiers of those that it gave, in lower case, with a space between them
 */
public record ListDate(
    String scope, long date, long serial, long lastWrite, boolean hadRows, String fields) {
  /** In a note. */
  public static final int PARTS = 6;

  /** Of dates in ascending order, the last before that one. */
  public static Optional<ListDate> before(List<ListDate> dates, long date) {
    return dates.stream().filter(other -> other.date < date).reduce((earlier, later) -> later);
  }

  public static Optional<ListDate> at(List<ListDate> dates, long date) {
    return dates.stream().filter(other -> other.date == date).findFirst();
  }

  /** Until when the list of that date holds. */
  public static long endOf(List<ListDate> dates, long date) {
    return dates.stream()
        .mapToLong(ListDate::date)
        .filter(other -> other > date)
        .min()
        .orElse(Period.ALWAYS.end());
  }

  /** Runs keep these parts, so their form never changes. */
  public Key appendTo(Key note) {
    return note.plus(scope).plus(date).plus(serial).plus(lastWrite).plus(hadRows).plus(fields);
  }

  public static ListDate in(Key note, int first) {
    @Nullable Object[] parts = note.values();
    return new ListDate(
        (String) requireNonNull(parts[first]),
        (Long) requireNonNull(parts[first + 1]),
        (Long) requireNonNull(parts[first + 2]),
        (Long) requireNonNull(parts[first + 3]),
        (Boolean) requireNonNull(parts[first + 4]),
        (String) requireNonNull(parts[first + 5]));
  }
}
