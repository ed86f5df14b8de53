package dev.drover.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Hold;
import dev.drover.testing.Instance;
import dev.drover.testing.Jars;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import dev.drover.testing.SmallDisk;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The service under what it must outlast: large loads on a small heap, a full disk, many callers.
 */
class StrainIT {
  @ParameterizedTest
  @EnumSource(Repository.class)
  void aFullDiskIsNamedAndTheRunGoesOnOnceThereIsRoom(Repository repository) {
    try (SmallDisk disk = new SmallDisk()) {
      Map<String, String> environment = repository.fresh();
      environment.put("DROVER_DATA_DIR", disk.dataFolder());
      try (Instance instance = new Instance(environment)) {
        Drover drover = new Drover(instance);
        Job calm = Job.of(Job.Kind.APPENDED_DOCUMENT, drover, 20_000, null);
        List<String> expected = calm.outcome(drover.run(calm.task()));
        Job job = Job.of(Job.Kind.APPENDED_DOCUMENT, drover, 20_000, null);
        Hold hold = new Hold(drover, job.task());
        Run run = hold.startUntil(1);

        disk.fill();
        hold.release();
        Processes.await("the disk to be named", () -> instance.log().contains("is full"));
        disk.free();

        Processes.await("the service", () -> drover.request().get(run.path()).statusCode() == 200);
        Run ended = run.ended();
        assertThat(
                job.outcome(
                    ended.outcome().equals("DISK_FULL") ? run.post("resume").ended() : ended))
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void aRunThatKillsItsInstanceThreeTimesIsGivenUp() {
    Map<String, String> environment = Repository.H2.fresh();
    Drover drover = new Drover(new Instance(environment));
    Jars.install(Path.of("src/test/java/dev/drover/fixture"), drover);
    String task =
        drover.task(
            "id: read, type: user-provider, class: dev.drover.fixture.Fatal",
            Drover.into(drover.table("id", "")));
    // The answer may never come.
    CompletableFuture.runAsync(() -> drover.begin(task)).exceptionally(cut -> null).join();
    drover.instance().awaitExit();
    for (int death = 2; death <= 3; death++) {
      ProcessBuilder serve = Instance.command(environment, "serve");
      serve.environment().put("QUARKUS_HTTP_PORT", "0");
      assertThat(Processes.start(serve, Processes.folder("log").resolve("log")).onExit())
          .succeedsWithin(Duration.ofMinutes(2));
    }

    try (Instance survivor = new Instance(environment)) {
      Drover again = new Drover(survivor);
      new Run(again, again.items("/api/runs", 1).get(0)).ended().is("INTERRUPTED");
    }
  }

  @Test
  void callersThatWaitHoldUpNoOther() {
    Drover drover = Repository.H2.shared();
    Job job = Job.of(Job.Kind.KEYLESS, drover, 400, null);
    Hold hold = new Hold(drover, job.task());
    Run run = hold.startUntil(100);
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    HttpRequest wait =
        HttpRequest.newBuilder(URI.create(drover.instance().url() + run.path() + "?wait=600"))
            .build();
    List<CompletableFuture<HttpResponse<String>>> callers =
        Stream.generate(() -> client.sendAsync(wait, HttpResponse.BodyHandlers.ofString()))
            .limit(300)
            .toList();

    Processes.await(
        "all to wait",
        () ->
            drover
                .request()
                .get("/q/metrics")
                .asString()
                .matches("(?s).*http_server_active_requests\\S* 30\\d.*"));
    drover.request().get("/q/health/ready").then().statusCode(200);
    drover.load("id\n1\n", drover.table("id", ""), "").is("succeeded");
    assertThat(callers).noneMatch(CompletableFuture::isDone);

    hold.release();
    assertThat(callers).allMatch(caller -> caller.join().body().contains("\"partial\""));
  }

  @Test
  void manyStepsThatKeepRecordsShareTheHeap() {
    Drover drover = Repository.H2.shared();
    List<String> steps = new ArrayList<>(List.of(drover.read("id\n2\n1\n2\n")));
    for (int step = 0; step < 120; step++) {
      steps.add(
          "id: s%d, from: %s, type: %s"
              .formatted(
                  step,
                  step == 0 ? "read" : "s" + (step - 1),
                  step % 2 == 0 ? "deduplicate" : "sort, by: [{field: id}]"));
    }
    steps.add("id: load, type: consumer, from: s119, object: " + drover.table("id integer", ""));
    assertThat(drover.runSteps(steps.toArray(String[]::new)).counts("load"))
        .isEqualTo("inserted=2");
  }

  @Test
  void retentionKeepsARunWhileItsUndoWaits() {
    Map<String, String> environment = Repository.H2.fresh();
    environment.put("DROVER_RETENTION", "5s");
    try (Instance instance = new Instance(environment)) {
      Drover drover = new Drover(instance);
      String table = drover.table("id integer", "key: [id]");
      Hold hold =
          Hold.of(drover, drover.read("id\n2\n3\n"), Drover.into(table) + ", transactionSize: 1");
      Run load = drover.load("id\n1\n", table, "");
      hold.startUntil(1);
      Run undo = load.post("undo");
      Run bystander = drover.load("id\n1\n", drover.table("id", ""), "");

      Processes.await("a sweep", () -> drover.request().get(bystander.path()).statusCode() == 404);
      hold.release();
      undo.ended().is("succeeded");
      assertThat(drover.rows(table)).containsExactly("2", "3");
    }
  }
}
