package dev.drover.step;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;

/** The failure of a run that cannot find out whether another database has taken its work. */
public class OutcomeInDoubt extends DroverException {
  public OutcomeInDoubt(String message) {
    super(ErrorCode.INTERRUPTED, message);
  }
}
