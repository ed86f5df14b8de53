package dev.drover.record.flow;

import java.util.Locale;

/** What steps count. A run shows each under its name in lower case. */
public enum Count {
  READ,
  AFFECTED,
  STARTED,
  SUCCEEDED,
  PARTIAL,
  FAILED,
  RECEIVED,
  EMITTED,
  FILTERED,
  REJECTED,
  DROPPED,
  INSERTED,
  UPDATED,
  UNCHANGED,
  IGNORED,
  SKIPPED,
  DELETED,
  CLOSED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether any of these makes a run partial. */
  public boolean isLoss() {
    return this == SKIPPED || this == REJECTED || this == DROPPED || this == PARTIAL;
  }

  public static Count of(String label) {
    return valueOf(label.toUpperCase(Locale.ROOT));
  }
}
