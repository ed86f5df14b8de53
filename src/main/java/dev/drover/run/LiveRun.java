package dev.drover.run;

import dev.drover.record.Count;
import dev.drover.record.Counts;
import dev.drover.record.DroverException;
import dev.drover.step.Warnings;
import dev.drover.task.PlannedStep;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A run as it stands in the instance that works on it. Other threads read it. */
final class LiveRun {
  private final StoredRun stored;
  private final Warnings warnings = new Warnings();
  private final List<Step> steps = new CopyOnWriteArrayList<>();
  private volatile @Nullable DroverException stopReason;

  private record Step(String id, Counts counts, long size) {}

  LiveRun(StoredRun stored) {
    this.stored = stored;
  }

  StoredRun stored() {
    return stored;
  }

  Warnings warnings() {
    return warnings;
  }

  void begin(List<PlannedStep> chain) {
    chain.forEach(
        step ->
            steps.add(
                new Step(
                    step.id(),
                    step.work().counts(),
                    step.work() instanceof PlannedStep.Provide provide
                        ? provide.provider().source().size()
                        : 0)));
  }

  RunReport report() {
    Map<String, Map<String, Long>> counts = new LinkedHashMap<>();
    long read = 0;
    long total = 0;
    for (Step step : steps) {
      counts.put(step.id(), step.counts().labelled());
      long ofStep = step.counts().get(Count.READ);
      read += ofStep;
      total += Math.max(ofStep, step.size());
    }
    return new RunReport(null, warnings.list(), new RunReport.Progress(read, total), counts);
  }

  boolean hasLoss() {
    return steps.stream().anyMatch(step -> step.counts().hasLoss());
  }

  /** By flag, since an interrupt would close the embedded database. */
  void stop(DroverException reason) {
    stopReason = reason;
  }

  void checkNotStopped() {
    DroverException reason = stopReason;
    if (reason != null) {
      throw reason;
    }
  }
}
