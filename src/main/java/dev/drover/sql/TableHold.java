package dev.drover.sql;

import java.util.OptionalLong;

/**
 * Tells whether a session has held its table without a gap, from one transaction into the next,
 * which began on another connection. A server lets nobody drop, rename or rebuild a table that an
 * open transaction has used.
 */
public final class TableHold {
  private OptionalLong begunAt = OptionalLong.empty();
  private OptionalLong lastEndedAt = OptionalLong.empty();
  private boolean isTakenOver;
  private boolean isUnbroken;

  /** The server has answered a statement on the table. */
  public void begin() {
    if (begunAt.isEmpty()) {
      begunAt = OptionalLong.of(System.nanoTime());
    }
  }

  /** True only if both transactions were taken over, and so held the table from their start. */
  public boolean isUnbroken() {
    return isUnbroken;
  }

  void takeOver(TableHold other) {
    isTakenOver = other.begunAt.isPresent();
    isUnbroken =
        isTakenOver
            && lastEndedAt.isPresent()
            && other.begunAt.getAsLong() - lastEndedAt.getAsLong() < 0;
    other.end();
  }

  /** Just before the server is told to commit. */
  void end() {
    lastEndedAt = isTakenOver ? OptionalLong.of(System.nanoTime()) : OptionalLong.empty();
    begunAt = OptionalLong.empty();
    isTakenOver = false;
    isUnbroken = false;
  }

  /** For a rollback, after which the next transaction follows on nothing. */
  void abandon() {
    isTakenOver = false;
    end();
  }
}
