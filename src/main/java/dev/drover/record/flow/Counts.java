package dev.drover.record.flow;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The counts of one step. Others may read them while the run adds to them. */
@SuppressWarnings("EnumOrdinal") // Steps add to them for each record, and store them by name.
public final class Counts {
  private final Set<Count> shown = EnumSet.noneOf(Count.class);
  private final long[] numbers = new long[Count.values().length];

  /** Those named are shown even while they are 0. */
  public Counts(Count... shown) {
    Collections.addAll(this.shown, shown);
  }

  public synchronized void add(Count count, long more) {
    shown.add(count);
    numbers[count.ordinal()] += more;
  }

  public synchronized void addAll(Counts other) {
    other.snapshot().forEach(this::add);
  }

  public synchronized long get(Count count) {
    return numbers[count.ordinal()];
  }

  public synchronized Map<Count, Long> snapshot() {
    Map<Count, Long> snapshot = new EnumMap<>(Count.class);
    shown.forEach(count -> snapshot.put(count, get(count)));
    return snapshot;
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
