package dev.drover.plan;

/** What a consumer does with what its target holds already. */
public enum Writing {
  /** A record that comes again changes nothing. */
  MERGES,
  APPENDS_ROWS,
  APPENDS_TO_FILE,
  /** It hands each record to SQL or a task, which may or may not bear having it twice. */
  HANDS_ON,
  /** It takes its input for all there is. */
  REPLACES
}
