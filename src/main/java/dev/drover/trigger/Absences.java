package dev.drover.trigger;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How long files have been missing. One that is missing may be on a volume that is being mounted or
 * restored, and must not be loaded again when it is back.
 */
final class Absences {
  static final Duration LONGEST = Duration.ofDays(1);

  private final Map<String, Long> since = new HashMap<>();

  /**
   * Takes all the paths that are missing at that {@link System#nanoTime}, and gives those that have
   * been for too long.
   */
  List<String> overdue(Set<String> missing, long now) {
    since.keySet().retainAll(missing);
    missing.forEach(path -> since.putIfAbsent(path, now));
    return missing.stream()
        .filter(path -> now - since.getOrDefault(path, now) >= LONGEST.toNanos())
        .toList();
  }
}
