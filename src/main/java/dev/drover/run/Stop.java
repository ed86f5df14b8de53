package dev.drover.run;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;

/** Why a run is told to end before its time. */
public enum Stop {
  CANCELLED(RunStatus.CANCELLED),
  /** Its instance is shutting down, or has lost it. */
  HANDED_OVER(RunStatus.QUEUED),
  /**
   * It belongs to a command whose process is gone, and with it the knowledge of where its files
   * are.
   */
  ABANDONED(RunStatus.FAILED);

  private final RunStatus leadsTo;

  Stop(RunStatus leadsTo) {
    this.leadsTo = leadsTo;
  }

  RunStatus leadsTo() {
    return leadsTo;
  }

  static DroverException signal() {
    return new DroverException(
        ErrorCode.INTERRUPTED,
        "The command ended before its run did. The transactions counted here are committed.");
  }
}
