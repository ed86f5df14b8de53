package dev.drover.step.source;

import dev.drover.record.Fields;
import dev.drover.record.flow.DataRecord;
import java.util.Iterator;

/** Where a provider's records come from. */
public interface RecordSource {
  Fields columns();

  /** Nothing, unless it reads files. */
  default Headers headers() {
    return Headers.NONE;
  }

  /** Called when the chain starts, before anything is written. */
  default void open() {}

  /** One value for each column. A run calls it once; only a file can be read again. */
  Iterator<DataRecord> records();

  /**
   * After {@link #open}: equal for two that give the same records, as far as can be told
   * beforehand.
   */
  String fingerprint();

  /** Once all have been read: the rows that were left out as footers. */
  default long footerRows() {
    return 0;
  }

  /** Roughly the records that there are to read, or 0 if that is not known. */
  long size();

  /** Whether another thread may read its records, and more of them than the run comes to use. */
  default boolean mayBeReadAhead() {
    return false;
  }
}
