package dev.drover.plan;

/** What a consumer does with what its target holds already. */
public enum Writing {
  /** A record that comes again changes nothing. */
  MERGES,
  APPENDS_ROWS,
  APPENDS_TO_FILE,
  /** It takes its input for all there is. */
  REPLACES
}
