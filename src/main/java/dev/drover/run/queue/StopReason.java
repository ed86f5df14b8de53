package dev.drover.run.queue;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;

/** Why a run is told to end before its time. */
public enum StopReason {
  CANCELLED(RunStatus.CANCELLED, "The run was cancelled."),
  /** Its instance is shutting down, or has lost it. */
  HANDED_OVER(RunStatus.QUEUED, "The run was handed over."),
  /** It has children that have not ended. */
  WAITING(RunStatus.RUNNING, "The run waits for its children."),
  /**
   * It belongs to a command whose process is gone, and with it the knowledge of where its files
   * are.
   */
  ABANDONED(RunStatus.FAILED, "The command ended before its run did."),
  /** It may be what kills its instances. */
  GIVEN_UP(
      RunStatus.FAILED,
      "The run's instance died three times with no commit in between. Look in the logs for the"
          + " cause, such as a memory limit or user code, and then resume it.");

  private final RunStatus leadsTo;
  private final String cause;

  StopReason(RunStatus leadsTo, String cause) {
    this.leadsTo = leadsTo;
    this.cause = cause;
  }

  public RunStatus leadsTo() {
    return leadsTo;
  }

  public DroverException signal() {
    return new DroverException(
        ErrorCode.INTERRUPTED, cause + " The transactions counted here are committed.");
  }
}
