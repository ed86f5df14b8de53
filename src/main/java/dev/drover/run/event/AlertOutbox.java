package dev.drover.run.event;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Binder;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.repository.EventDefinition;
import dev.drover.repository.ObjectKind;
import dev.drover.repository.ObjectStore;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The outbox's messages for webhooks and mail addresses. No lock is held while one is sent. */
@ApplicationScoped
@Transactional
public class AlertOutbox {
  /** After this, another instance takes a message that is being sent for lost. */
  public static final Duration LEASE = Duration.ofSeconds(40);

  /** A webhook's path, or one mail address. */
  public record Receiver(String connection, @Nullable String path, @Nullable String to) {}

  /** For a webhook, the body is JSON. For a mail, its first line is the subject. */
  public record Alert(long number, Receiver receiver, String body) {}

  private final Outbox outbox;
  private final ObjectStore store;
  private volatile boolean hasAdded;

  AlertOutbox(Outbox outbox, ObjectStore store) {
    this.store = store;
    this.outbox = outbox;
  }

  void add(EventDefinition definition, AlertText text) {
    for (EventDefinition.Receiver given : definition.receivers()) {
      if (given.to().isEmpty()) {
        add(
            new Receiver(given.connection(), given.path(), null),
            Json.write(
                Json.MAPPER.<ObjectNode>valueToTree(text.event()).put("text", text.chatLine())));
      }
      // A mail for each, since a server may refuse one address.
      given
          .to()
          .forEach(
              address ->
                  add(
                      new Receiver(given.connection(), null, address),
                      text.subject() + "\n" + text.mail()));
    }
  }

  private void add(Receiver receiver, String body) {
    OutboxMessage message = new OutboxMessage();
    message.receiver = Json.write(receiver);
    message.body = body;
    message.persist();
    hasAdded = true;
  }

  /** Whether this process has raised any. */
  @Transactional(Transactional.TxType.SUPPORTS)
  public boolean hasAdded() {
    return hasAdded;
  }

  /** The receivers for which a message is due, as they are stored. */
  public List<String> due() {
    return OutboxMessage.getEntityManager()
        .createQuery(
            "select distinct receiver from OutboxMessage where receiver is not null and retryAt <="
                + " ?1",
            String.class)
        .setParameter(1, System.currentTimeMillis())
        .getResultList();
  }

  /** The receiver's next message that is due, unless another instance is quicker. */
  public Optional<Alert> take(String receiver) {
    long now = System.currentTimeMillis();
    return OutboxMessage.<OutboxMessage>find(
            "receiver = ?1 and retryAt <= ?2 order by retryAt, number", receiver, now)
        .firstResultOptional()
        .filter(
            message ->
                OutboxMessage.update(
                        "retryAt = ?1 where number = ?2 and retryAt = ?3",
                        now + LEASE.toMillis(),
                        message.number,
                        message.retryAt)
                    == 1)
        .map(
            message ->
                new Alert(
                    message.number,
                    Json.read(requireNonNull(message.receiver), new TypeReference<Receiver>() {}),
                    requireNonNull(message.body)));
  }

  /** Whether any event still names it. */
  public boolean isNamed(Receiver receiver) {
    return store.usersOf(receiver.connection()).stream()
        .filter(user -> user.kind.equals(ObjectKind.EVENT.label()))
        .flatMap(
            event ->
                Binder.bind(event.definition(), EventDefinition.class, Place.root())
                    .receivers()
                    .stream())
        .filter(given -> given.connection().equalsIgnoreCase(receiver.connection()))
        .anyMatch(
            given ->
                receiver.to() == null
                    ? Objects.equals(given.path(), receiver.path())
                    : given.to().contains(receiver.to()));
  }

  public void remove(Alert alert) {
    OutboxMessage.delete("number", alert.number());
  }

  public void putOff(Alert alert, String problem) {
    OutboxMessage.<OutboxMessage>findByIdOptional(alert.number())
        .ifPresent(message -> outbox.putOff(message, problem));
  }
}
