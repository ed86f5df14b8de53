package dev.drover.record;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file or table that a provider reads, the identifiers of the columns taken from it, and how it
 * writes values.
 */
public record Source(
    String step, @Nullable String file, List<String> columnIds, Spelling spelling) {
  public Source(String step, @Nullable String file, List<String> columnIds) {
    this(step, file, columnIds, Spelling.PLAIN);
  }
}
