package dev.drover.trigger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Json;
import dev.drover.definition.RequestText;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.run.Runs;
import dev.drover.run.event.Outbox;
import dev.drover.run.queue.RunRequest;
import dev.drover.settings.Limits;
import dev.drover.settings.Settings;
import dev.drover.sql.Database;
import dev.drover.step.Extent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.apache.camel.Exchange;
import org.apache.camel.component.jms.JmsMessage;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Turns a message of the queue into a stored run, or into a letter for the dead queue. */
@ApplicationScoped
public class QueueRequests {
  private static final String DEAD_QUEUE = "queue://drover.runs.dead";
  private static final Logger LOG = Logger.getLogger(QueueRequests.class);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
  private static final int MOST_ID_CHARACTERS = 1000;

  /** The JSON of a message. */
  public record Body(
      String task,
      @Default("{}") JsonNode parameters,
      @Nullable String requestId,
      @Inline Extent extent) {}

  private final Runs runs;
  private final Outbox outbox;
  private final Database repository;
  private final int mostBytes;
  private volatile boolean isStopping;

  QueueRequests(Runs runs, Outbox outbox, Database repository, Settings settings) {
    this.runs = runs;
    this.outbox = outbox;
    this.repository = repository;
    this.mostBytes = settings.limit().definitionBytes();
  }

  void stop() {
    isStopping = true;
  }

  void take(Exchange exchange) throws JMSException {
    Message message = exchange.getIn(JmsMessage.class).getJmsMessage();
    String text = "";
    try {
      text = textOf(message);
      store(parse(text), message);
    } catch (DroverException e) {
      if (isStopping) {
        throw e;
      }
      LOG.warnf("A request goes to the dead queue: %s", e.code());
      String letter = Json.write(new DeadLetter(text, e.code().name(), e.getMessage()));
      Correlation correlation = Correlation.of(message, null);
      patiently(
          () -> outbox.refuseWith(letter, DEAD_QUEUE, correlation.text(), correlation.bytes()));
    }
  }

  private void store(Body body, Message message) throws JMSException {
    // Without an id of its own, at least a redelivery starts no second run.
    RunRequest request =
        new RunRequest(
            body.task(),
            body.parameters(),
            Map.of(),
            false,
            body.extent(),
            "queue",
            body.requestId() == null ? null : "request " + body.requestId(),
            "queue/"
                + requireNonNullElse(
                    body.requestId(),
                    requireNonNullElse(message.getJMSMessageID(), UUID.randomUUID().toString())));
    Destination replyTo = message.getJMSReplyTo();
    Correlation correlation = Correlation.of(message, body.requestId());
    patiently(
        () -> {
          String run = runs.start(request).id();
          if (replyTo != null) {
            outbox.replyWith(
                run, OutboxPublisher.nameOf(replyTo), correlation.text(), correlation.bytes());
          }
        });
  }

  /**
   * The broker would give up on a message after a few deliveries, so an outage is waited out here.
   */
  private void patiently(Runnable storing) {
    while (true) {
      try {
        storing.run();
        return;
      } catch (RuntimeException e) {
        DroverException failure = repository.classify(e);
        if (isStopping
            || (failure.code() != ErrorCode.TARGET_UNAVAILABLE
                && failure.code() != ErrorCode.QUEUE_FULL)) {
          throw failure;
        }
        LockSupport.parkNanos(RETRY_PAUSE.toNanos());
      }
    }
  }

  private String textOf(Message message) throws JMSException {
    if (message instanceof TextMessage text
        && requireNonNullElse(text.getText(), "").length() <= mostBytes) {
      return requireNonNullElse(text.getText(), "");
    } else if (message instanceof BytesMessage bytes && bytes.getBodyLength() <= mostBytes) {
      return new String(requireNonNullElse(bytes.getBody(byte[].class), new byte[0]), UTF_8);
    }
    throw new DroverException(
        ErrorCode.INVALID_REQUEST,
        "Expected a text or bytes message of up to %d bytes. %s"
            .formatted(mostBytes, Limits.raise("DEFINITION_BYTES")));
  }

  private static Body parse(String text) {
    Body body =
        RequestText.bind(
            text,
            Body.class,
            "{\"task\": \"id\", \"parameters\": {}, \"requestId\": \"any text\"}");
    if (body.requestId() != null
        && (body.requestId().isEmpty() || body.requestId().length() > MOST_ID_CHARACTERS)) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST, "A requestId has 1 to " + MOST_ID_CHARACTERS + " characters.");
    }
    return body;
  }
}
