package dev.drover.step;

/** What steps may know and do of the run that they are in. */
public record RunScope(
    GivenRecords given, Positions positions, ChildRuns children, Readings readings) {
  static RunScope none() {
    return new RunScope(new GivenRecords(), Positions.NONE, ChildRuns.NONE, Readings.NONE);
  }
}
