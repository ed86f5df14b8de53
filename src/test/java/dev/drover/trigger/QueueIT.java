package dev.drover.trigger;

import static dev.drover.testing.Drover.into;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Artemis;
import dev.drover.testing.Drover;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Two instances on one MariaDB and one broker. {@code bench/soak} raises the numbers. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class QueueIT {
  private static final int REQUESTS = Integer.getInteger("requests", 20);
  private static final int RUNS = Integer.getInteger("runs", 60);

  private final Artemis broker = new Artemis();
  private final List<Drover> pair = new ArrayList<>();
  private Drover drover;

  @BeforeAll
  void start() {
    Map<String, String> environment = broker.in(Repository.MARIADB.fresh());
    pair.add(new Drover(new Instance(environment)));
    pair.add(new Drover(new Instance(environment)));
    drover = pair.get(0);
  }

  @AfterAll
  void stop() {
    pair.forEach(one -> one.instance().close());
    broker.close();
  }

  private String task(String table, String keys) {
    return drover.define(
        "task",
        "parameters: [{id: n, type: integer, default: 0}], "
            + Drover.steps(drover.read("id\n1\n"), into(table) + ", map: {id: $n}")
            + ", "
            + keys);
  }

  private void send(List<String> tasks, int from, int to, int copies) {
    String replies = Drover.name("replies");
    try (JMSContext jms = broker.connect()) {
      for (int message = from * copies; message < to * copies; message++) {
        int n = message / copies;
        jms.createProducer()
            .setJMSReplyTo(jms.createQueue(replies))
            .send(
                jms.createQueue("drover.runs"),
                "{\"task\": \"%1$s\", \"parameters\": {\"n\": %2$d}, \"requestId\": \"%1$s%2$d\"}"
                    .formatted(tasks.get(n % tasks.size()), n));
      }
      jakarta.jms.JMSConsumer consumer = jms.createConsumer(jms.createQueue(replies));
      IntStream.range(from * copies, to * copies)
          .forEach(
              reply ->
                  assertThat(Artemis.json(Artemis.next(consumer)).path("status").asText())
                      .isEqualTo("succeeded"));
    }
  }

  @Test
  void eachRequestStartsOneRunHoweverOftenItIsSent() {
    String table = drover.table("id integer", "");
    String task = task(table, "");
    send(List.of(task), 0, REQUESTS, 2);
    assertThat(drover.items("/api/runs?task=" + task, 1000)).hasSize(REQUESTS);
    assertThat(drover.rows(table)).hasSize(REQUESTS).doesNotHaveDuplicates();
  }

  @Test
  void nothingGrowsWithTheRuns() {
    List<String> tasks =
        Stream.generate(() -> task(drover.table("id integer", ""), "")).limit(2).toList();
    // Metric series are made at a task's first run on each instance, and only chance decides where
    // a request runs.
    int warmUp = 0;
    do {
      send(tasks, warmUp, warmUp + RUNS / 4, 1);
      warmUp += RUNS / 4;
    } while (!pair.stream()
        .allMatch(
            one ->
                tasks.stream()
                    .allMatch(
                        task ->
                            one.request()
                                .get("/q/metrics")
                                .asString()
                                .contains('"' + task + '"'))));
    List<Size> before = pair.stream().map(Size::of).toList();
    send(tasks, warmUp, warmUp + RUNS, 1);
    for (int instance = 0; instance < pair.size(); instance++) {
      Size after = Size.of(pair.get(instance));
      System.out.printf(
          "Instance %d before %d runs: %s. After: %s.%n",
          instance + 1, RUNS, before.get(instance), after);
      assertThat(after)
          .usingRecursiveComparison()
          .ignoringFields("heapKilobytes", "runsHeld", "threads")
          .isEqualTo(before.get(instance));
      assertThat(after.runsHeld()).isLessThan(5);
      assertThat(after.threads()).isLessThan(before.get(instance).threads() + 10);
      assertThat(after.heapKilobytes()).isLessThan(before.get(instance).heapKilobytes() + 3000);
    }
  }

  private record Size(
      long heapKilobytes,
      long runsHeld,
      long threads,
      long routes,
      long healthChecks,
      long series) {
    static Size of(Drover drover) {
      Processes.await(
          "the last run's routes to go",
          () ->
              drover.items("/api/routes", 99).stream().noneMatch(route -> route.hasNonNull("run")));
      List<String> objects = drover.instance().liveObjects();
      long heap = Long.parseLong(objects.get(objects.size() - 1).replaceFirst(".* ", ""));
      List<String> metrics = drover.request().get("/q/metrics").asString().lines().toList();
      return new Size(
          heap / 1024,
          objects.stream()
              .filter(line -> line.endsWith(".LiveRun"))
              .mapToLong(line -> Long.parseLong(line.strip().split(" +", -1)[1]))
              .sum(),
          metrics.stream()
              .filter(line -> line.startsWith("jvm_threads_live_threads"))
              .mapToLong(line -> (long) Double.parseDouble(line.split(" ", -1)[1]))
              .sum(),
          drover.items("/api/routes", 99).size(),
          Drover.json(drover.request().get("/q/health")).path("checks").size(),
          metrics.stream().filter(line -> line.matches("(drover|camel).*")).count());
    }
  }

  @Test
  void whatCanNeverWorkGoesToTheDeadQueueWithItsReason() throws JMSException {
    String task = task(drover.table("id integer", ""), "");
    for (Map.Entry<String, String> bad :
        Map.of(
                "{",
                "INVALID_REQUEST",
                "{\"task\": \"nobody\"}",
                "NOT_FOUND",
                "{\"task\": \"" + task + "\", \"parameters\": {\"n\": \"x\"}}",
                "INVALID_PARAMETER")
            .entrySet()) {
      broker.request(bad.getKey(), null);
      Message dead = broker.take("drover.runs.dead");
      assertThat(
              List.of(
                  dead.getBody(String.class),
                  dead.getStringProperty("code"),
                  dead.getJMSCorrelationID()))
          .containsExactly(bad.getKey(), bad.getValue(), "sent");
      assertThat(dead.getStringProperty("reason")).isNotBlank();
    }
  }

  @Test
  void aReplyReachesATemporaryQueue() throws JMSException {
    String task = task(drover.table("id integer", ""), "");
    try (JMSContext jms = broker.connect()) {
      jakarta.jms.Queue mine = jms.createTemporaryQueue();
      jms.createProducer()
          .setJMSReplyTo(mine)
          .setJMSCorrelationID("mine")
          .send(jms.createQueue("drover.runs"), ("{\"task\": \"" + task + "\"}").getBytes(UTF_8));
      Message reply = Artemis.next(jms.createConsumer(mine));
      assertThat(reply.getJMSCorrelationID() + Artemis.json(reply).path("trigger").asText())
          .isEqualTo("minequeue");
    }
  }

  @Test
  void anEventRaisedWhileTheBrokerIsDownIsPublishedLater() {
    String event = drover.define("event", "");
    String task = task(drover.table("id integer", ""), "onSuccess: " + event);
    Function<JMSContext, jakarta.jms.JMSConsumer> subscribe =
        jms ->
            jms.createSharedDurableConsumer(
                jms.createTopic("drover.events"), event, "event = '" + event + "'");
    try (JMSContext jms = broker.connect()) {
      subscribe.apply(jms).close();
    }
    broker.stop();
    Processes.await(
        "the outage to show", () -> drover.request().get("/q/health").statusCode() == 503);
    drover.request().get("/q/health/ready").then().statusCode(200);
    drover.request().get("/q/health/live").then().statusCode(200);
    Run run = drover.run(task).is("succeeded");
    broker.start();
    try (JMSContext jms = broker.connect()) {
      assertThat(Artemis.json(Artemis.next(subscribe.apply(jms))).path("run").asText())
          .isEqualTo(run.id());
    }
  }

  @Test
  void aScheduleAndADroppedFileEachFireOnceAmongInstances() {
    String table = drover.table("id integer", "");
    String task =
        task(
            table,
            "triggers: [{cron: '* * * * * *', parameters: {n: \"ToInteger(Right(ToString(Now()),"
                + " 2))\"}}, {file: 'shared/*.csv', settle: 0, parameters: {n: '-1'}}]");
    drover.file("shared/a.csv", new byte[1]);
    Processes.await(
        "some firings", () -> drover.rows(table).size() >= 5 && drover.rows(table).contains("-1"));
    drover.request().delete("/api/objects/" + task).then().statusCode(204);
    pair.forEach(
        one ->
            Processes.await(
                "the triggers to go",
                () -> !one.request().get("/api/routes").asString().contains(task + ".")));
    assertThat(drover.rows(table)).doesNotHaveDuplicates();
  }
}
