package dev.drover.route;

import dev.drover.record.Counts;
import java.util.Map;

/**
 * How far a step's commits have brought it. It is stored as JSON.
 *
 * @param serial the number of its last transaction
 * @param settled how many records have been through those transactions
 * @param finished whether what is done at the end of the input is committed too
 * @param changes the length of its journal
 * @param notes how many notes it has kept
 */
public record Standing(
    long serial,
    long settled,
    boolean finished,
    long changes,
    long notes,
    Map<String, Long> counts) {
  public static Standing atStart(Counts counts) {
    return new Standing(0, 0, false, 0, 0, counts.labelled());
  }

  public Standing with(Counts latest) {
    return new Standing(serial, settled, finished, changes, notes, latest.labelled());
  }
}
