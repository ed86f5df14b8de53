package dev.drover.step.sink;

import dev.drover.record.row.Key;

/**
 * How a sink that is opened again learns what its committed transactions did. Nothing is written.
 * One that has a single transaction needs to learn nothing.
 */
public interface ResumableState {
  /** Whether an entry can be accepted out of its order, in a later transaction even. */
  default boolean entriesMayWait() {
    return false;
  }

  default void restoreAccepted(Entry entry, boolean wasIgnored) {}

  default void restoreSkipped(Entry entry) {}

  /** These come last, in order. */
  default void restoreWaiting(Entry entry) {}

  /** Takes what was given to {@link Effects#note}. */
  default void restoreNote(Key note) {}

  /** Everything has been restored. */
  default void restored() {}

  /** The chain is recorded as done, and will never be resumed. */
  void forget();
}
