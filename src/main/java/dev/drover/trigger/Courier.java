package dev.drover.trigger;

import static java.util.Objects.requireNonNullElse;

import dev.drover.record.Values;
import dev.drover.run.Chores;
import dev.drover.run.Letter;
import dev.drover.run.Outbox;
import jakarta.jms.Destination;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.activemq.artemis.jms.client.ActiveMQDestination;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.jms.JmsConstants;
import org.jboss.logging.Logger;

/** Takes the outbox's letters to the broker. Each is sent at least once. */
record Courier(Outbox outbox, ProducerTemplate template, BooleanSupplier brokerAnswers) {
  private static final Logger LOG = Logger.getLogger(Courier.class);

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
    while (hasMore) {
      hasMore = outbox.deliver(this::send);
    }
  }

  private boolean send(Letter letter) {
    if (letter.replyTo == null) {
      return Chores.succeeds(
          () ->
              template.sendBodyAndHeader(BrokerRoutes.EVENTS, letter.body, "event", letter.event));
    }
    Runnable replying =
        () ->
            template.sendBodyAndHeaders(
                BrokerRoutes.REPLIES,
                letter.body,
                Map.of(
                    JmsConstants.JMS_DESTINATION,
                    ActiveMQDestination.fromPrefixedName(letter.replyTo),
                    "JMSCorrelationID",
                    requireNonNullElse(letter.correlation, "")));
    if (Chores.succeeds(replying)) {
      return true;
    } else if (!brokerAnswers.getAsBoolean()) {
      return false;
    }
    // The first failure may have been a stale connection; a second one is the destination's.
    if (!Chores.succeeds(replying)) {
      LOG.warnf("A reply is dropped, since %s does not take it.", Values.quote(letter.replyTo));
    }
    return true;
  }
}
