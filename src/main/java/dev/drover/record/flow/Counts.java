package dev.drover.record.flow;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The counts of one step. Others may read them while the run adds to them. */
public final class Counts {
  private final Map<Count, Long> numbers = new EnumMap<>(Count.class);

  /** Those named are shown even while they are 0. */
  public Counts(Count... shown) {
    for (Count count : shown) {
      numbers.put(count, 0L);
    }
  }

  public synchronized void add(Count count, long more) {
    numbers.merge(count, more, Long::sum);
  }

  public synchronized void addAll(Counts other) {
    other.snapshot().forEach(this::add);
  }

  public synchronized long get(Count count) {
    return numbers.getOrDefault(count, 0L);
  }

  public synchronized Map<Count, Long> snapshot() {
    return new EnumMap<>(numbers);
  }

  public boolean hasLoss() {
    return snapshot().entrySet().stream()
        .anyMatch(entry -> entry.getKey().isLoss() && entry.getValue() > 0);
  }

  public Map<String, Long> labelled() {
    Map<String, Long> labelled = new LinkedHashMap<>();
    snapshot().forEach((count, number) -> labelled.put(count.label(), number));
    return labelled;
  }

  /** Takes what {@link #labelled} gave. */
  public void addLabelled(Map<String, Long> labelled) {
    labelled.forEach((label, number) -> add(Count.of(label), number));
  }

  public static Counts ofConsumer() {
    return new Counts(
        Count.RECEIVED,
        Count.INSERTED,
        Count.UPDATED,
        Count.UNCHANGED,
        Count.IGNORED,
        Count.SKIPPED,
        Count.DELETED);
  }

  /** Of a step that starts runs. */
  public static Counts ofChildren() {
    return new Counts(Count.STARTED, Count.SUCCEEDED, Count.PARTIAL, Count.FAILED);
  }
}
