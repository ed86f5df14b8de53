package dev.drover.step;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;

/**
 * What steps may know and do of the run that they are in.
 *
 * @param droppedFiles by its place behind a connection, the copy of the file that started the run,
 *     until the run writes there
 * @param retryFor how long a remote system is waited for
 * @param year in which the run began, which gives two-digit years their century
 */
public record RunScope(
    GivenRecords given,
    Positions positions,
    ChildRuns children,
    Readings readings,
    Map<String, Path> droppedFiles,
    Duration retryFor,
    int year) {
  static RunScope none() {
    return new RunScope(
        new GivenRecords(),
        Positions.NONE,
        ChildRuns.NONE,
        Readings.NONE,
        new HashMap<>(),
        Duration.ZERO,
        Year.now(ZoneOffset.UTC).getValue());
  }
}
