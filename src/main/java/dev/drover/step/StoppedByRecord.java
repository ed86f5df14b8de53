package dev.drover.step;

import static java.util.Objects.requireNonNull;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.flow.DataRecord;

/** The failure of a run that one record caused. That record joins the error list. */
public final class StoppedByRecord extends DroverException {
  private final DataRecord record;
  private final long position;

  private StoppedByRecord(ErrorCode code, String message, DataRecord record, long position) {
    super(code, message);
    this.record = record;
    this.position = position;
  }

  /**
   * Takes how its user knows the record. The position is among those that reached the step, from 1.
   */
  public static StoppedByRecord at(String where, DataRecord record, long position) {
    return new StoppedByRecord(
        requireNonNull(record.fault()).code(), describe(where, record), record, position);
  }

  public static StoppedByRecord oneTooMany(DataRecord record, long position, String limit) {
    return new StoppedByRecord(
        ErrorCode.TOO_MANY_ERRORS,
        "There are more bad records than %s allows. The last was at %s"
            .formatted(limit, describe(record.origin().describe(), record)),
        record,
        position);
  }

  private static String describe(String where, DataRecord record) {
    Fault fault = requireNonNull(record.fault());
    return where
        + (fault.field() == null ? "" : ", field " + fault.field())
        + ": "
        + fault.message();
  }

  public DataRecord record() {
    return record;
  }

  public long position() {
    return position;
  }
}
