package dev.drover.trigger.alert;

import dev.drover.record.DroverException;
import dev.drover.repository.ObjectStore;
import dev.drover.route.RouteModel;
import dev.drover.run.event.AlertOutbox;
import dev.drover.run.queue.BackgroundJobs;
import dev.drover.scratch.ScratchSpace;
import dev.drover.settings.Settings;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Sends the outbox's alerts, at least once. Each receiver has a thread, so that a dead one holds up
 * no other.
 */
@ApplicationScoped
public class Alerts {
  private static final Logger LOG = Logger.getLogger(Alerts.class);
  private static final Duration POLL = Duration.ofMillis(500);

  private final AlertOutbox outbox;
  private final ObjectStore store;
  private final CamelContext camel;
  private final ScratchSpace scratchSpace;
  private final BackgroundJobs jobs = new BackgroundJobs("alerts", 1);
  private final ExecutorService senders = Executors.newCachedThreadPool();
  private final Set<String> busy = ConcurrentHashMap.newKeySet();
  private @Nullable ProducerTemplate template;

  Alerts(AlertOutbox outbox, ObjectStore store, CamelContext camel, ScratchSpace scratchSpace) {
    this.outbox = outbox;
    this.store = store;
    this.camel = camel;
    this.scratchSpace = scratchSpace;
  }

  void start(@Observes StartupEvent event, Settings settings) {
    if (!settings.oneOff()) {
      jobs.every(POLL, this::sendDue);
    }
  }

  /**
   * A command tries its alerts once as it ends. What is left waits for a service, or for the next
   * command that raises one.
   */
  void stop(@Observes ShutdownEvent event, Settings settings) throws InterruptedException {
    jobs.stop();
    boolean hasLastRound = settings.oneOff() && outbox.hasAdded();
    if (hasLastRound) {
      BackgroundJobs.succeeds(this::sendDue);
    }
    senders.shutdown();
    senders.awaitTermination(hasLastRound ? AlertOutbox.LEASE.toSeconds() : 1, TimeUnit.SECONDS);
  }

  private void sendDue() {
    for (String receiver : camel.isStarted() ? outbox.due() : List.<String>of()) {
      ProducerTemplate route = route();
      if (busy.add(receiver)) {
        senders.execute(
            () -> {
              BackgroundJobs.succeeds(() -> sendAll(receiver, route));
              busy.remove(receiver);
            });
      }
    }
  }

  /** Added for the first alert, so that it costs no time at the start. */
  private ProducerTemplate route() {
    if (template == null) {
      RouteModel.add(camel, new AlertRoute(store, scratchSpace));
      template = camel.createProducerTemplate();
    }
    return template;
  }

  private void sendAll(String receiver, ProducerTemplate route) {
    for (Optional<AlertOutbox.Alert> next = outbox.take(receiver);
        next.isPresent();
        next = outbox.take(receiver)) {
      AlertOutbox.Alert alert = next.get();
      String connection = alert.receiver().connection();
      try {
        route.sendBody(AlertRoute.ENTRY, alert);
      } catch (RuntimeException e) {
        if (outbox.isNamed(alert.receiver())) {
          outbox.putOff(
              alert,
              "An alert through %s was not taken. %s"
                  .formatted(connection, DroverException.from(e).getMessage()));
          return;
        }
        LOG.warnf(
            "An alert through %s is dropped: it fails, and no event names its receiver any more.",
            connection);
      }
      outbox.remove(alert);
    }
  }
}
