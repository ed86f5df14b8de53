package dev.drover.trigger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.definition.Json;
import dev.drover.record.Values;
import dev.drover.run.event.Outbox;
import dev.drover.run.event.OutboxMessage;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.activemq.artemis.jms.client.ActiveMQDestination;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.jms.JmsConstants;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jboss.logging.Logger;

/** Takes the outbox's messages to the broker. Each is sent at least once. */
record OutboxPublisher(
    Outbox outbox,
    ProducerTemplate template,
    ExecutorService sender,
    Runnable reconnect,
    BooleanSupplier mayGoOn) {
  /** A full address may keep a sender waiting for ever. */
  private static final int SEND_SECONDS = 5;

  private static final Logger LOG = Logger.getLogger(OutboxPublisher.class);

  /** In the form that Artemis reads back. */
  static String nameOf(Destination destination) {
    String prefix =
        destination instanceof TemporaryQueue
            ? ActiveMQDestination.TEMP_QUEUE_QUALIFED_PREFIX
            : destination instanceof TemporaryTopic
                ? ActiveMQDestination.TEMP_TOPIC_QUALIFED_PREFIX
                : destination instanceof Topic
                    ? ActiveMQDestination.TOPIC_QUALIFIED_PREFIX
                    : ActiveMQDestination.QUEUE_QUALIFIED_PREFIX;
    return prefix + ((ActiveMQDestination) destination).getAddress();
  }

  void deliverAll() {
    boolean hasMore = true;
    while (hasMore && mayGoOn.getAsBoolean()) {
      hasMore = outbox.deliver(this::deliver);
    }
  }

  private Optional<Outbox.Refusal> deliver(OutboxMessage message) {
    String destination = Values.quote(requireNonNullElse(message.replyTo, "drover.events"));
    Future<?> sending = sender.submit(() -> send(message));
    try {
      sending.get(SEND_SECONDS, TimeUnit.SECONDS);
      return Optional.empty();
    } catch (TimeoutException | InterruptedException e) {
      sending.cancel(true);
      // The session would go on waiting for the credit that it has asked for, even once there is
      // room.
      reconnect.run();
      return Optional.of(
          new Outbox.Refusal(
              "The broker takes no message for %s, which may be full.".formatted(destination),
              true));
    } catch (ExecutionException e) {
      if (isForGoneClient(message, e)) {
        LOG.warnf("A reply is dropped, since its temporary destination %s is gone.", destination);
        return Optional.empty();
      }
      return Optional.of(
          new Outbox.Refusal(
              "A message for %s was not taken: %s"
                  .formatted(destination, ExceptionUtils.getRootCause(e).getMessage()),
              false));
    }
  }

  private static boolean isForGoneClient(OutboxMessage message, Throwable failure) {
    return message.replyTo != null
        && ActiveMQDestination.fromPrefixedName(message.replyTo).isTemporary()
        && ExceptionUtils.indexOfType(failure, InvalidDestinationException.class) >= 0;
  }

  private void send(OutboxMessage message) {
    if (message.replyTo == null) {
      template.sendBodyAndHeader(BrokerRoutes.EVENTS, message.body, "event", message.event);
    } else {
      Map<String, Object> headers =
          new Correlation(requireNonNullElse(message.correlation, ""), message.correlationBytes)
              .headers();
      headers.put(
          JmsConstants.JMS_DESTINATION, ActiveMQDestination.fromPrefixedName(message.replyTo));
      String body = requireNonNull(message.body);
      if (message.isRefusal()) {
        DeadLetter letter = Json.read(body, new TypeReference<>() {});
        body = letter.request();
        headers.put("code", letter.code());
        headers.put("reason", letter.reason());
      }
      template.sendBodyAndHeaders(BrokerRoutes.REPLIES, body, headers);
    }
  }
}
