package dev.drover.plan;

/** How a step's result for one record depends on other records, which an increment may lack. */
public enum Combining {
  NONE,
  /** It gives figures over all that it receives. */
  TOTALS,
  /** A record that its lookup input does not match is dropped or left empty, and is no error. */
  MATCHES_QUIETLY
}
