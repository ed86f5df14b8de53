package dev.drover.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Artemis;
import dev.drover.testing.Drover;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import io.restassured.response.Response;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TemporaryQueue;
import java.util.List;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Replies and events that the broker does not take at once. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OutboxIT {
  private final Artemis broker = new Artemis();
  private final Drover drover = new Drover(new Instance(broker.in(Repository.H2.fresh())));

  @AfterAll
  void stop() {
    drover.instance().close();
    broker.close();
  }

  private String request() {
    return "{\"task\": \"%s\"}"
        .formatted(
            drover.task(drover.read("id\n1\n"), Drover.into(drover.table("id integer", ""))));
  }

  private void awaitHealth(int status, String text) {
    Processes.await(
        "health to show " + text,
        () -> {
          Response health = drover.request().get("/q/health");
          return health.statusCode() == status && health.asString().contains(text);
        });
  }

  private void requireThatRepliesFlow() {
    String replies = Drover.name("replies");
    broker.request(request(), replies);
    assertThat(Artemis.json(broker.take(replies)).path("status").asText()).isEqualTo("succeeded");
    drover.request().get("/q/health/ready").then().statusCode(200);
  }

  @ParameterizedTest
  @EnumSource(names = {"FAIL", "BLOCK"})
  void aReplyToAFullQueueWaitsAndHoldsUpNoOther(AddressFullMessagePolicy policy) {
    String full = Drover.name("full");
    broker.fill(full, false, policy);
    broker.request(request(), full);
    awaitHealth(503, full);
    requireThatRepliesFlow();
    broker.makeRoom(full);
    broker.take(full);
    assertThat(Artemis.json(broker.take(full)).path("status").asText()).isEqualTo("succeeded");
    awaitHealth(200, "outbox");
  }

  @ParameterizedTest
  @EnumSource(names = {"FAIL", "BLOCK"})
  void aDeadLetterWaitsForRoomAndHoldsUpNoRequest(AddressFullMessagePolicy policy)
      throws JMSException {
    String dead = "drover.runs.dead";
    broker.fill(dead, false, policy);
    broker.request("{", null);
    awaitHealth(503, dead);
    requireThatRepliesFlow();
    broker.makeRoom(dead);
    broker.take(dead);
    Message letter = broker.take(dead);
    assertThat(
            List.of(
                letter.getBody(String.class),
                letter.getStringProperty("code"),
                letter.getJMSCorrelationID()))
        .containsExactly("{", "INVALID_REQUEST", "sent");
    assertThat(letter.getStringProperty("reason")).isNotBlank();
    awaitHealth(200, "outbox");
  }

  @Test
  void aRefusedEventWaitsAndHoldsUpNoReply() {
    String event = drover.define("event", "");
    try (JMSContext jms = broker.connect()) {
      jms.createSharedDurableConsumer(jms.createTopic("drover.events"), "slow").close();
      broker.fill("drover.events", true, AddressFullMessagePolicy.FAIL);
      Drover.ok(drover.request().post("/api/events/" + event));
      awaitHealth(503, "drover.events");
      requireThatRepliesFlow();
      broker.makeRoom("drover.events");
      JMSConsumer slow = jms.createSharedDurableConsumer(jms.createTopic("drover.events"), "slow");
      Artemis.next(slow);
      assertThat(Artemis.json(Artemis.next(slow)).path("event").asText()).isEqualTo(event);
    }
    awaitHealth(200, "outbox");
  }

  @Test
  void aBinaryCorrelationIdComesBack() throws JMSException {
    byte[] id = {0, -1, 7};
    String replies = Drover.name("replies");
    try (JMSContext jms = broker.connect()) {
      for (String body : List.of(request(), "{")) {
        Message message = jms.createTextMessage(body);
        message.setJMSCorrelationIDAsBytes(id);
        message.setJMSReplyTo(jms.createQueue(replies));
        jms.createProducer().send(jms.createQueue("drover.runs"), message);
      }
    }
    assertThat(broker.take(replies).getJMSCorrelationIDAsBytes()).isEqualTo(id);
    assertThat(broker.take("drover.runs.dead").getJMSCorrelationIDAsBytes()).isEqualTo(id);
  }

  @Test
  void aReplyToAClientThatHasGoneIsNoTrouble() throws JMSException {
    try (JMSContext jms = broker.connect()) {
      TemporaryQueue gone = jms.createTemporaryQueue();
      gone.delete();
      jms.createProducer().setJMSReplyTo(gone).send(jms.createQueue("drover.runs"), request());
    }
    requireThatRepliesFlow();
    awaitHealth(200, "outbox");
  }
}
