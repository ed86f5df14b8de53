package dev.drover.run.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Binder;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.record.Identifiers;
import dev.drover.record.row.Key;
import dev.drover.repository.ClusterLock;
import dev.drover.repository.EventDefinition;
import dev.drover.repository.ObjectKind;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.Page;
import dev.drover.repository.StoredObject;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.RunReport;
import dev.drover.run.queue.RunStarter;
import dev.drover.run.queue.RunView;
import dev.drover.run.queue.StoredRun;
import dev.drover.task.TaskDefinition;
import dev.drover.task.TriggerDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Raises events: stores them, queues the tasks that wait for them, and hands them to the outbox.
 */
@ApplicationScoped
@Transactional
public class Events {
  private static final Logger LOG = Logger.getLogger(Events.class);
  private static final int MOST_DEPTH = 10;

  private final ObjectStore store;
  private final RunStarter starter;
  private final Outbox outbox;

  private final AlertOutbox alerts;

  Events(ObjectStore store, RunStarter starter, Outbox outbox, AlertOutbox alerts) {
    this.alerts = alerts;
    this.store = store;
    this.starter = starter;
    this.outbox = outbox;
  }

  public RaisedEvent raiseByHand(String eventId, @Nullable String caller) {
    ClusterLock.take(RunQueue.TURN);
    RaisedEvent event =
        new RaisedEvent(
            UUID.randomUUID().toString(),
            store.get(eventId, ObjectKind.EVENT).id,
            null,
            null,
            null,
            StoredRun.now().toInstant(ZoneOffset.UTC),
            0,
            null);
    store(event, 0, caller);
    alert(new AlertText(event, null, List.of()));
    return event;
  }

  /** Once a run, even if it is resumed and ends again. */
  public void raise(
      String eventId, StoredRun run, @Nullable String step, RaisedEvent.Errors errors) {
    String id =
        UUID.nameUUIDFromBytes(
                (run.id
                        + "/"
                        + Identifiers.fold(eventId)
                        + "/"
                        + (step == null ? "/" + run.status : step))
                    .getBytes(UTF_8))
            .toString();
    if (StoredEvent.count("id", id) == 0) {
      RaisedEvent event =
          new RaisedEvent(
              id,
              store.find(eventId).map(object -> object.id).orElse(eventId),
              run.task,
              run.id,
              step,
              requireNonNull(run.endedAt).toInstant(ZoneOffset.UTC),
              errors.count(),
              errors.first());
      store(event, run.depth, null);
      alert(new AlertText(event, RunView.of(run, RunReport.parse(run.report)), errors.firstFew()));
    }
  }

  private void alert(AlertText text) {
    store
        .find(text.event().event())
        .filter(object -> object.kind.equals(ObjectKind.EVENT.label()))
        .ifPresent(
            object ->
                alerts.add(
                    Binder.bind(object.definition(), EventDefinition.class, Place.root()), text));
  }

  private void store(RaisedEvent event, int depth, @Nullable String caller) {
    StoredEvent stored = new StoredEvent();
    stored.id = event.id();
    stored.foldedEvent = Identifiers.fold(event.event());
    stored.raisedAt = LocalDateTime.ofInstant(event.time(), ZoneOffset.UTC);
    stored.body = Json.write(event);
    stored.persist();
    outbox.publish(event.event(), stored.body);
    for (StoredObject task : store.usersOf(event.event())) {
      for (TriggerDefinition trigger : TaskDefinition.of(task.definition()).triggers()) {
        boolean fires = trigger.enabled() && event.event().equalsIgnoreCase(trigger.event());
        if (fires && depth >= MOST_DEPTH) {
          LOG.warnf(
              "The event %s does not start %s: %d runs in a row were started by events.",
              event.event(), task.id, MOST_DEPTH);
        } else if (fires) {
          starter.fire(
              task,
              trigger,
              new RunStarter.Firing(
                  event.time(),
                  Json.MAPPER.valueToTree(event),
                  null,
                  depth + 1,
                  requireNonNullElse(caller, "event " + event.id()),
                  null));
        }
      }
    }
  }

  /** Newest first. An empty event stands for all. */
  public Page<JsonNode> list(String event, @Nullable String after, int limit) {
    long before = Page.numberAfter(after);
    Page.Builder<JsonNode> page = new Page.Builder<>(limit);
    List<StoredEvent> found =
        (event.isEmpty()
                ? StoredEvent.find("number < ?1 order by number desc", before)
                : StoredEvent.find(
                    "number < ?1 and foldedEvent = ?2 order by number desc",
                    before,
                    Identifiers.fold(event)))
            .page(0, limit + 1)
            .list();
    found.forEach(
        stored ->
            page.add(
                DefinitionText.parse(stored.body), Key.of(stored.number), stored.body.length()));
    return page.build();
  }
}
