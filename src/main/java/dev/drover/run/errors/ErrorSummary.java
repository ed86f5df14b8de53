package dev.drover.run.errors;

import java.util.Map;
import java.util.TreeMap;

/**
 * How many entries an error list has, in all and for each value that it can be filtered by.
 *
 * @param matching those that the filter takes
 */
public record ErrorSummary(
    long total,
    long matching,
    Map<String, Long> codes,
    Map<String, Long> fields,
    Map<String, Long> sources,
    Map<String, Long> steps) {
  static ErrorSummary of(Iterable<ErrorEntry> entries, ErrorFilter filter) {
    Map<String, Long> codes = new TreeMap<>();
    Map<String, Long> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, Long> sources = new TreeMap<>();
    Map<String, Long> steps = new TreeMap<>();
    long total = 0;
    long matching = 0;
    for (ErrorEntry entry : entries) {
      total++;
      matching += filter.takes(entry) ? 1 : 0;
      codes.merge(entry.code().name(), 1L, Long::sum);
      sources.merge(entry.source(), 1L, Long::sum);
      steps.merge(entry.step(), 1L, Long::sum);
      if (entry.field() != null) {
        fields.merge(entry.field(), 1L, Long::sum);
      }
    }
    return new ErrorSummary(total, matching, codes, fields, sources, steps);
  }
}
