package dev.drover.trigger;

import dev.drover.repository.FilesFolder;
import dev.drover.repository.ObjectStore;
import dev.drover.route.RouteModel;
import dev.drover.route.RouteWatch;
import dev.drover.run.Chores;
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
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;

/**
 * Keeps a route for each schedule and file trigger of the saved tasks. Event triggers need none.
 */
@ApplicationScoped
public class Triggers {

  private static final Duration POLL = Duration.ofMillis(500);

  private final ObjectStore store;
  private final CamelContext camel;
  private final Schedules schedules;
  private final Drops drops;
  private final FilesFolder files;
  private final Chores chores = new Chores("triggers", 1);
  private final Map<String, ArmedTrigger> armed = new HashMap<>();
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
      chores.every(POLL, this::follow);
    }
  }

  void stop(@Observes ShutdownEvent event) throws InterruptedException {
    chores.stop();
    schedules.stop();
    RouteModel.remove(camel, List.copyOf(armed.keySet()));
  }

  private void follow() {
    String latest = store.revision();
    if (latest.equals(revision) || !camel.isStarted()) {
      return;
    }
    Map<String, ArmedTrigger> wanted =
        store.tasksMentioning("triggers").stream()
            .flatMap(task -> ArmedTrigger.of(task).stream())
            .collect(Collectors.toMap(ArmedTrigger::routeId, Function.identity()));
    for (ArmedTrigger trigger : List.copyOf(armed.values())) {
      if (!trigger.equals(wanted.get(trigger.routeId()))) {
        RouteModel.remove(camel, List.of(trigger.routeId()));
        armed.remove(trigger.routeId());
      }
    }
    for (ArmedTrigger trigger : wanted.values()) {
      if (!armed.containsKey(trigger.routeId())) {
        RouteModel.add(camel, routeOf(trigger));
        armed.put(trigger.routeId(), trigger);
      }
    }
    schedules.keep(
        wanted.values().stream().filter(trigger -> trigger.definition().cron() != null).toList());
    revision = latest;
  }

  private RouteBuilder routeOf(ArmedTrigger trigger) {
    return new RouteBuilder() {
      @Override
      public void configure() {
        if (trigger.definition().cron() != null) {
          named(from(trigger.scheduleUri()))
              .process(
                  exchange ->
                      schedules.startRun(trigger, exchange.getMessage().getBody(Instant.class)));
        } else {
          DropWatcher watcher = new DropWatcher(trigger, files, drops);
          named(from("timer:" + trigger.routeId() + "?delay=0&period=" + POLL.toMillis()))
              .process(exchange -> Chores.succeeds(watcher::look));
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
