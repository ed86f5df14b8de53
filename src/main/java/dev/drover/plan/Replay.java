package dev.drover.plan;

import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Origin;
import java.util.Map;
import java.util.Set;

/** What a replay runs on, in place of its providers' inputs. */
public interface Replay {
  /** A provider's skipped records, as they were read and then corrected. */
  Iterable<DataRecord> records(String provider);

  /** The paths of all the skipped records that were made of that row, without their cells. */
  Iterable<Origin> skippedFrom(Origin row);

  /**
   * Refuses a correction that could make no difference.
   *
   * @param fieldsThatMatter for each step of a chain, to a record that it has skipped
   */
  void requireCorrectionsUsed(Map<String, Set<String>> fieldsThatMatter);

  /**
   * How many records the step has had in earlier runs, so that a new {@code INCREMENT} value is
   * none of theirs.
   */
  long received(String step);

  /** Equal for two that have the same records. */
  String fingerprint();
}
