package dev.drover.run;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;

/** Prometheus figures by task and step. No label holds anything that grows with the runs. */
@ApplicationScoped
public class RunMetrics {
  private final MeterRegistry registry;

  RunMetrics(MeterRegistry registry) {
    this.registry = registry;
  }

  void count(StoredRun run, RunExecution.Ending ending) {
    registry
        .timer("drover.runs", "task", run.task, "status", ending.status().label())
        .record(Duration.between(requireNonNull(run.startedAt), StoredRun.now()));
    ending
        .report()
        .steps()
        .forEach(
            (step, counts) ->
                counts.forEach(
                    (count, number) ->
                        registry
                            .counter(
                                "drover.records", "task", run.task, "step", step, "count", count)
                            .increment(number.doubleValue())));
  }
}
