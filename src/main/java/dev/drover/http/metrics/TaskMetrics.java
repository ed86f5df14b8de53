package dev.drover.http.metrics;

import dev.drover.repository.ObjectKind;
import dev.drover.repository.ObjectStore;
import dev.drover.run.queue.BackgroundJobs;
import dev.drover.sql.Database;
import dev.drover.trigger.TriggerStates;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/**
 * The figures that alerts rest on. Each scrape reads them from the repository, so that every
 * instance gives the same.
 */
@ApplicationScoped
public class TaskMetrics {
  /** After the caller has been let in. */
  private static final int PRIORITY = 50;

  private final ObjectStore store;
  private final TriggerStates triggers;
  private final Database repository;
  private final MultiGauge lastSuccess;
  private final MultiGauge lastFiring;
  private final MultiGauge nextFiring;
  private final MultiGauge failing;

  /** A gauge stays registered while its task is there, so that no scrape misses it. */
  private final Map<List<Object>, Double> values = new ConcurrentHashMap<>();

  TaskMetrics(
      ObjectStore store, TriggerStates triggers, Database repository, MeterRegistry registry) {
    this.store = store;
    this.triggers = triggers;
    this.repository = repository;
    BiFunction<String, String, MultiGauge> gauge =
        (name, meaning) ->
            MultiGauge.builder("drover." + name).description(meaning).register(registry);
    this.lastSuccess =
        gauge.apply(
            "last.success.timestamp.seconds",
            "When the task last ended as succeeded or partial, or 0");
    this.lastFiring =
        gauge.apply("last.firing.timestamp.seconds", "When a schedule last started the task");
    this.nextFiring =
        gauge.apply("next.firing.timestamp.seconds", "When a schedule next starts the task");
    this.failing = gauge.apply("triggers.failing", "The task's triggers that are failing");
  }

  void install(@Observes Filters filters) {
    filters.register(this::beforeScrape, PRIORITY);
  }

  /** While the repository is away, the figures stay as they were. */
  private void beforeScrape(RoutingContext request) {
    if (request.normalizedPath().startsWith("/q/metrics")) {
      request
          .vertx()
          .executeBlocking(() -> BackgroundJobs.succeeds(this::read), false)
          .onComplete(done -> request.next());
    } else {
      request.next();
    }
  }

  private synchronized void read() {
    Map<String, Double> successes = new HashMap<>();
    store.idsOf(ObjectKind.TASK.label()).forEach(task -> successes.put(task, 0.0));
    Map<String, Double> last = new HashMap<>();
    Map<String, Double> next = new HashMap<>();
    Map<String, Double> failures = new HashMap<>();
    for (TriggerStates.TriggerState trigger : triggers.all()) {
      failures.merge(trigger.task(), trigger.problem() == null ? 0.0 : 1.0, Double::sum);
      if (trigger.next() != null) {
        next.merge(trigger.task(), secondsOf(trigger.next()), Math::min);
        if (trigger.lastRun() != null) {
          timesOf("SELECT task, created_at FROM _drover_run WHERE id = ?", trigger.lastRun())
              .values()
              .forEach(time -> last.merge(trigger.task(), time, Math::max));
        }
      }
    }
    successes.putAll(
        timesOf(
            "SELECT id, ended_at FROM _drover_success JOIN _drover_object ON folded_id ="
                + " folded_task WHERE kind = ?",
            ObjectKind.TASK.label()));
    show(lastSuccess, successes);
    show(lastFiring, last);
    show(nextFiring, next);
    show(failing, failures);
  }

  private Map<String, Double> timesOf(String sql, String argument) {
    Map<String, Double> times = new HashMap<>();
    return repository.transact(
        session -> {
          session.forEach(
              sql,
              new Object[] {argument},
              row ->
                  times.put(
                      row.getString(1),
                      secondsOf(row.getObject(2, LocalDateTime.class).toInstant(ZoneOffset.UTC))));
          return times;
        });
  }

  private static double secondsOf(Instant time) {
    return time.toEpochMilli() / 1000.0;
  }

  private void show(MultiGauge gauge, Map<String, Double> byTask) {
    byTask.forEach((task, value) -> values.put(List.of(gauge, task), value));
    gauge.register(
        byTask.keySet().stream()
            .<MultiGauge.Row<?>>map(
                task ->
                    MultiGauge.Row.of(
                        Tags.of("task", task),
                        values,
                        all -> all.getOrDefault(List.of(gauge, task), Double.NaN)))
            .toList());
    values
        .keySet()
        .removeIf(series -> series.get(0).equals(gauge) && !byTask.containsKey(series.get(1)));
  }
}
