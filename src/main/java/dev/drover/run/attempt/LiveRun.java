package dev.drover.run.attempt;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.definition.Json;
import dev.drover.plan.PlannedStep;
import dev.drover.record.flow.Count;
import dev.drover.run.checkpoint.Checkpoints;
import dev.drover.run.queue.RunReport;
import dev.drover.run.queue.StopReason;
import dev.drover.run.queue.StoredRun;
import dev.drover.step.Warnings;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run as it stands in the instance that works on it. Other threads read it. */
public final class LiveRun {
  private record Step(Supplier<Map<String, Long>> counts, long size) {}

  private final StoredRun stored;
  private final @Nullable LiveRun parent;
  private Map<String, Map<String, Long>> children = Map.of();
  private final RetryBackoff backoff;
  private final Map<String, Step> steps = new LinkedHashMap<>();
  private final Map<String, AtomicLong> links = new LinkedHashMap<>();
  private volatile Warnings warnings = new Warnings();
  private volatile @Nullable StopReason stop;
  private volatile boolean knowsItsPast;
  private volatile boolean hasBegun;

  public LiveRun(StoredRun stored, Duration retryFor) {
    this(stored, retryFor, null);
  }

  /**
   * A child of this dry run. It stops with it, and is not retried, since they share what they would
   * write.
   */
  public LiveRun dryChild(StoredRun child) {
    return new LiveRun(child, Duration.ZERO, this);
  }

  private LiveRun(StoredRun stored, Duration retryFor, @Nullable LiveRun parent) {
    this.parent = parent;
    this.stored = stored;
    this.backoff = new RetryBackoff(retryFor, this::checkNotStopped);
    this.stop = stored.stopRequest;
    this.knowsItsPast = stored.epoch == 1;
    RunReport last = RunReport.parse(stored.report);
    last.steps().forEach((step, counts) -> steps.put(step, new Step(() -> counts, 0)));
    showLinks(last.links());
  }

  public StoredRun stored() {
    return stored;
  }

  public Warnings warnings() {
    return warnings;
  }

  public RetryBackoff backoff() {
    return backoff;
  }

  /**
   * Only what is in the checkpoints holds; the chain that was under way warns again as it is
   * resumed.
   */
  synchronized void goOnFrom(List<Checkpoints.Row> rows) {
    warnings =
        new Warnings(
            rows.stream()
                .map(Checkpoints.Row::warnings)
                .filter(Objects::nonNull)
                .flatMap(json -> Json.read(json, new TypeReference<List<String>>() {}).stream())
                .toList());
    for (Checkpoints.Row row : rows) {
      if (row.hasCommitted()
          || row.phase() != Checkpoints.Phase.BEGUN
          || !steps.containsKey(row.step())) {
        steps.put(row.step(), new Step(row.standing()::counts, 0));
      }
      showLinks(row.links());
    }
    knowsItsPast = true;
  }

  private void showLinks(Map<String, Long> counts) {
    counts.forEach((link, passed) -> links.put(link, new AtomicLong(passed)));
  }

  /** False while a run that was taken over has yet to read its checkpoints. */
  public boolean knowsItsPast() {
    return knowsItsPast;
  }

  /** The report that a resumed run had failed with, until it has begun again. */
  public Optional<RunReport> formerReport() {
    return Optional.ofNullable(hasBegun ? null : stored.formerReport).map(RunReport::parse);
  }

  synchronized void begin(List<PlannedStep> chain) {
    hasBegun = true;
    chain.forEach(step -> step.edges().forEach(edge -> links.put(edge.name(), edge.passed())));
    chain.forEach(
        step ->
            steps.put(
                step.id(),
                new Step(
                    step.work().counts()::labelled,
                    step.work() instanceof PlannedStep.Provide provide
                        ? provide.provider().source().size()
                        : 0)));
  }

  public synchronized void show(String step, Map<String, Long> counts) {
    steps.put(step, new Step(() -> counts, 0));
  }

  /** By step, the counts of the runs that it has started. */
  public synchronized void showChildren(Map<String, Map<String, Long>> counts) {
    children = counts;
  }

  public synchronized RunReport report() {
    Map<String, Map<String, Long>> counts = new LinkedHashMap<>();
    long read = 0;
    long total = 0;
    for (Map.Entry<String, Step> step : steps.entrySet()) {
      Map<String, Long> ofStep = step.getValue().counts().get();
      counts.put(step.getKey(), ofStep);
      read += ofStep.getOrDefault(Count.READ.label(), 0L);
      total += Math.max(ofStep.getOrDefault(Count.READ.label(), 0L), step.getValue().size());
    }
    Map<String, Long> passed = new LinkedHashMap<>();
    links.forEach((link, count) -> passed.put(link, count.get()));
    return new RunReport(null, warnings.list(), new RunReport.Progress(read, total), counts, passed)
        .withChildren(children);
  }

  /** By flag, since an interrupt would close the embedded database. The first reason stands. */
  public synchronized void stop(StopReason reason) {
    stop = requireNonNullElse(stop, reason);
  }

  public @Nullable StopReason stopReason() {
    return stop == null && parent != null ? parent.stopReason() : stop;
  }

  public void checkNotStopped() {
    StopReason reason = stopReason();
    if (reason != null) {
      throw reason.signal();
    }
  }
}
