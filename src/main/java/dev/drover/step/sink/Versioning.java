package dev.drover.step.sink;

import static java.util.Objects.requireNonNull;

import dev.drover.record.row.Period;
import org.jspecify.annotations.Nullable;

/**
 * What a load does to a dictionary's history.
 *
 * @param date of a snapshot's list, or else that of {@code closeMissing}
 * @param closes whether the versions of keys that the input lacks are ended at the date
 */
public record Versioning(
    Overlaps overlaps, boolean skipRedundant, @Nullable Object date, boolean closes) {
  public static final Versioning NONE = new Versioning(Overlaps.REFUSE, false, null, false);

  /** What a new version does about those that it intersects. */
  public enum Overlaps {
    REFUSE,
    CUT_INTO,
    UNTIL_NEXT,
    SNAPSHOT
  }

  public boolean isSnapshot() {
    return overlaps == Overlaps.SNAPSHOT;
  }

  /** Whether a record may delete versions, even before the input's end. */
  public boolean displaces() {
    return overlaps == Overlaps.CUT_INTO || isSnapshot();
  }

  /** The date as a bound of a {@link Period}. */
  public long moment() {
    return Period.micros(requireNonNull(date));
  }

  /** For only some of the input's records, which say nothing about what it lacks. */
  public Versioning withoutClosing() {
    return new Versioning(overlaps, skipRedundant, isSnapshot() ? date : null, false);
  }
}
