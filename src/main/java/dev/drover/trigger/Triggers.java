package dev.drover.trigger;

import static java.util.Objects.requireNonNull;

import dev.drover.repository.FilesFolder;
import dev.drover.repository.ObjectStore;
import dev.drover.route.RouteModel;
import dev.drover.route.RouteWatch;
import dev.drover.run.queue.BackgroundJobs;
import dev.drover.settings.Settings;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;

/**
 * Keeps a route for each schedule and file trigger of the saved tasks. Event triggers need none.
 */
@ApplicationScoped
public class Triggers {

  private static final Duration POLL = Duration.ofMillis(500);
  private static final Duration TICK = Duration.ofMillis(100);

  private final ObjectStore store;
  private final CamelContext camel;
  private final Schedules schedules;
  private final Drops drops;
  private final FilesFolder files;
  private final BackgroundJobs jobs = new BackgroundJobs("triggers", 1);
  private final Map<String, ArmedTrigger> armed = new HashMap<>();
  private final Map<ArmedTrigger, TriggerProblems> problems = new ConcurrentHashMap<>();

  /** As last read. Another instance may have fired it since. */
  private final Map<ArmedTrigger, Instant> dueTimes = new HashMap<>();

  private final Map<String, RemoteLooks> remote = new ConcurrentHashMap<>();

  private String revision = "";

  Triggers(
      ObjectStore store, CamelContext camel, Schedules schedules, Drops drops, FilesFolder files) {
    this.files = files;
    this.store = store;
    this.camel = camel;
    this.schedules = schedules;
    this.drops = drops;
  }

  void start(@Observes StartupEvent event, Settings settings) {
    if (!settings.oneOff()) {
      ProducerTemplate template = camel.createProducerTemplate();
      jobs.every(POLL, this::follow);
      jobs.every(TICK, () -> fireSchedules(template));
    }
  }

  void stop(@Observes ShutdownEvent event) throws InterruptedException {
    jobs.stop();

    RouteModel.remove(camel, List.copyOf(armed.keySet()));
    remote.values().forEach(RemoteLooks::stop);
  }

  private void follow() {
    String latest = store.revision();
    if (latest.equals(revision) || !camel.isStarted()) {
      return;
    }
    Map<String, ArmedTrigger> wanted =
        ArmedTrigger.allIn(store).stream()
            .filter(trigger -> trigger.definition().event() == null)
            .collect(Collectors.toMap(ArmedTrigger::routeId, Function.identity()));
    for (ArmedTrigger trigger : List.copyOf(armed.values())) {
      if (!trigger.equals(wanted.get(trigger.routeId()))) {
        RouteModel.remove(camel, List.of(trigger.routeId()));
        armed.remove(trigger.routeId());
        Optional.ofNullable(remote.remove(trigger.routeId())).ifPresent(RemoteLooks::stop);
        problems.remove(trigger);
        dueTimes.remove(trigger);
      }
    }
    for (ArmedTrigger trigger : wanted.values()) {
      if (!armed.containsKey(trigger.routeId())) {
        TriggerProblems ofTrigger = new TriggerProblems(trigger.task());
        problems.put(trigger, ofTrigger);
        RouteModel.add(camel, routeOf(trigger, ofTrigger));
        armed.put(trigger.routeId(), trigger);
      }
    }
    schedules.forgetAllBut(
        wanted.values().stream().map(ArmedTrigger::scheduleName).collect(Collectors.toSet()));
    revision = latest;
  }

  private void fireSchedules(ProducerTemplate template) {
    Instant now = Instant.now();
    for (ArmedTrigger trigger : armed.values()) {
      if (trigger.definition().cron() != null
          && !dueTimes.getOrDefault(trigger, now).isAfter(now)) {
        // Stands if this fails.
        dueTimes.put(trigger, now.plus(POLL));
        requireNonNull(problems.get(trigger))
            .attempt(
                TriggerProblems.WHOLE_TRIGGER,
                () -> {
                  Instant due = schedules.dueTime(trigger);
                  if (!due.isAfter(now)) {
                    template.sendBody(trigger.scheduleUri(), due);
                  }
                  dueTimes.put(trigger, due);
                });
      }
    }
  }

  /** What keeps this instance from firing it, or from dealing with one of its files. */
  Optional<String> problemWith(ArmedTrigger trigger) {
    return Optional.ofNullable(problems.get(trigger)).flatMap(TriggerProblems::summary);
  }

  private Runnable lookOf(ArmedTrigger trigger, TriggerProblems ofTrigger) {
    String connection = trigger.definition().connection();
    if (connection == null) {
      DropWatcher watcher =
          new DropWatcher(trigger, new LocalWatch(files, drops), drops, ofTrigger);
      return () -> ofTrigger.attempt(TriggerProblems.WHOLE_TRIGGER, watcher::look);
    }
    RemoteLooks looks =
        new RemoteLooks(trigger, () -> store.catalog().connection(connection), drops, ofTrigger);
    remote.put(trigger.routeId(), looks);
    return () -> BackgroundJobs.succeeds(looks::lookIfDue);
  }

  private RouteBuilder routeOf(ArmedTrigger trigger, TriggerProblems ofTrigger) {
    return new RouteBuilder() {
      @Override
      public void configure() {
        if (trigger.definition().cron() != null) {
          named(from(trigger.scheduleUri()))
              .process(
                  exchange ->
                      schedules.fire(trigger, exchange.getMessage().getBody(Instant.class)));
        } else {
          Runnable look = lookOf(trigger, ofTrigger);
          named(from("timer:" + trigger.routeId() + "?delay=0&period=" + POLL.toMillis()))
              .process(exchange -> look.run());
        }
      }

      private RouteDefinition named(RouteDefinition route) {
        return route
            .routeId(trigger.routeId())
            .routePolicy(RouteWatch.ofTrigger(trigger.task()))
            .errorHandler(noErrorHandler());
      }
    };
  }
}
