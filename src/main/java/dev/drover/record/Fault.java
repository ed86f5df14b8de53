package dev.drover.record;

import org.jspecify.annotations.Nullable;

/**
 * Why a record is bad. It also stands in for the value that could not be had, so that the record's
 * other fields stay usable.
 *
 * @param value the text as it was read
 */
public record Fault(
    ErrorCode code, @Nullable String field, @Nullable String value, String message) {
  public static Fault of(ErrorCode code, String message) {
    return new Fault(code, null, null, message);
  }

  /** Blames a field, unless one nearer the cause has been blamed already. */
  public Fault inField(String fieldId, @Nullable String text) {
    return field == null ? new Fault(code, fieldId, text, message) : this;
  }

  /**
   * Stands in another field, which has no text of its own, for a value that this kept from being
   * had.
   */
  public Fault elsewhere() {
    return new Fault(code, field, null, message);
  }
}
