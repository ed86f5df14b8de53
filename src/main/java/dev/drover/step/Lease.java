package dev.drover.step;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;

/**
 * One instance's right to work on one step of a run.
 *
 * @param hasPending whether an earlier attempt left a transaction that only the position table can
 *     decide
 * @param check throws if the run has changed hands
 */
public record Lease(String run, int step, long epoch, boolean hasPending, Runnable check) {
  /** What this step's connection has, in any epoch. */
  public String tag() {
    return tagOf(run, step);
  }

  public static String tagOf(String run, int step) {
    return run + "/" + step;
  }

  /** What an instance that only seemed dead gets when it tries to go on. */
  public static DroverException lost() {
    return new DroverException(ErrorCode.INTERRUPTED, "Another instance has taken the run over.");
  }
}
