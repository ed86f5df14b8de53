package dev.drover.consumer.sql;

/**
 * How far statements have come that commit by themselves. It stands in the position table as a
 * negative number, which no checkpoint has, and is committed by whatever commits them.
 *
 * @param next the first statement that is not known to be done, from 0
 * @param isBegun whether that one has been sent
 * @param affected the rows that those before it changed
 */
record Progress(int next, boolean isBegun, long affected) {
  /** A definition cannot hold more statements. */
  private static final int PLACE_BITS = 24;

  static Progress of(long serial) {
    long packed = serial < 0 ? -serial - 1 : 0;
    return new Progress(
        (int) (packed % (1 << PLACE_BITS)) / 2, packed % 2 == 1, packed >> PLACE_BITS);
  }

  long serial() {
    return -((affected << PLACE_BITS) + 2L * next + (isBegun ? 1 : 0)) - 1;
  }
}
