package dev.drover.trigger;

import dev.drover.record.DroverException;
import dev.drover.record.Identifiers;
import dev.drover.repository.ObjectStore;
import dev.drover.run.Runs;
import dev.drover.run.queue.RunStatus;
import dev.drover.sql.Database;
import dev.drover.task.TriggerDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the triggers of the saved tasks stand. */
@ApplicationScoped
public class TriggerStates {
  /**
   * One trigger.
   *
   * @param number its place in the task's list, from 1
   * @param on its schedule, file pattern or event
   * @param lastRun the id of the latest run that it started
   */
  public record TriggerState(
      String task,
      int number,
      String kind,
      String on,
      String state,
      @Nullable String problem,
      @Nullable String lastRun,
      @Nullable RunStatus lastStatus,
      @Nullable Instant next) {}

  private record LastRun(
      String id, RunStatus status, boolean hasStarted, boolean isOfThisVersion) {}

  private final ObjectStore store;
  private final Triggers triggers;
  private final Runs runs;
  private final Database repository;

  TriggerStates(ObjectStore store, Triggers triggers, Runs runs, Database repository) {
    this.store = store;
    this.triggers = triggers;
    this.runs = runs;
    this.repository = repository;
  }

  public List<TriggerState> all() {
    return ArmedTrigger.allIn(store).stream().map(this::stateOf).toList();
  }

  private TriggerState stateOf(ArmedTrigger trigger) {
    TriggerDefinition definition = trigger.definition();
    Optional<LastRun> last = lastRunOf(trigger, "");
    Optional<String> problem =
        triggers
            .problemWith(trigger)
            .or(
                () ->
                    last.flatMap(
                            run ->
                                run.status.hasEnded()
                                    ? last
                                    : lastRunOf(trigger, " AND ended_at IS NOT NULL"))
                        .flatMap(run -> failureOf(run, definition)));
    Instant next = null;
    try {
      next =
          trigger.definition().cron() == null ? null : trigger.schedule().nextAfter(Instant.now());
    } catch (DroverException e) {
      problem = Optional.of(e.getMessage());
    }
    return new TriggerState(
        trigger.task(),
        trigger.number(),
        definition.kind(),
        Stream.of(definition.cron(), definition.file(), definition.event())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(""),
        problem.isEmpty() ? "ok" : "failing",
        problem.orElse(null),
        last.map(LastRun::id).orElse(null),
        last.map(LastRun::status).orElse(null),
        next);
  }

  /**
   * It counts only until the task is saved again. A bad file or event says nothing of the next, but
   * a schedule will do the same again.
   */
  private Optional<String> failureOf(LastRun run, TriggerDefinition trigger) {
    if (run.status != RunStatus.FAILED
        || !run.isOfThisVersion
        || (run.hasStarted && trigger.cron() == null)) {
      return Optional.empty();
    }
    return Optional.ofNullable(runs.get(run.id).error())
        .map(
            error ->
                (run.hasStarted ? "Its last run failed. " : "Its last run could not start. ")
                    + error.message());
  }

  private Optional<LastRun> lastRunOf(ArmedTrigger trigger, String more) {
    long version = store.find(trigger.task()).map(task -> task.version).orElse(0L);
    return repository
        .transact(
            session ->
                session.list(
                    "SELECT id, status, started_at IS NOT NULL, task_version = ? FROM _drover_run"
                        + " WHERE folded_task = ? AND trigger_kind = ? AND started_by LIKE ? ESCAPE"
                        + " '!'"
                        + more
                        + " ORDER BY number DESC LIMIT 1",
                    row ->
                        new LastRun(
                            row.getString(1),
                            RunStatus.valueOf(row.getString(2)),
                            row.getBoolean(3),
                            row.getBoolean(4)),
                    version,
                    Identifiers.fold(trigger.task()),
                    trigger.definition().kind(),
                    starterPattern(trigger.definition())))
        .stream()
        .findFirst();
  }

  private static String starterPattern(TriggerDefinition trigger) {
    if (trigger.cron() != null) {
      return "cron " + trigger.cron();
    }
    return trigger.file() == null
        ? "%"
        : "%file "
            + Path.of(trigger.file())
                .normalize()
                .toString()
                .replaceAll("[!%_]", "!$0")
                .replace('*', '%');
  }
}
