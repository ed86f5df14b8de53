package dev.drover.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.testing.Artemis;
import dev.drover.testing.CuttingProxy;
import dev.drover.testing.Drover;
import dev.drover.testing.Hold;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import dev.drover.testing.SmallDisk;
import dev.drover.testing.SqlServer;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/**
 * Two instances on one MariaDB, with a fault in the middle of each load. {@code bench/faults} runs
 * many more.
 */
class FaultsIT {
  private enum Mishap {
    KILL,
    FREEZE,
    DATABASE_RESTART,
    CUT_ROUND_A_COMMIT,
    BROKER_RESTART,
    REDEFINITION,
    REPOINTED_TARGET,
    CHANGED_FILE,
    FULL_DISK;

    List<Work> suits() {
      return switch (this) {
        case REDEFINITION ->
            List.of(Work.KEYLESS, Work.VERSIONED, Work.REPLACE_ALL, Work.TWO_CONSUMERS);
        case REPOINTED_TARGET -> List.of(Work.POSTGRESQL, Work.MARIADB);
        case FULL_DISK -> List.of(Work.DOCUMENT, Work.REPLACE_ALL);
        default ->
            List.of(
                Work.KEYLESS,
                Work.VERSIONED,
                Work.POSTGRESQL,
                Work.REPLACE_ALL,
                Work.MARIADB,
                Work.TWO_CONSUMERS);
      };
    }
  }

  private enum Work {
    KEYLESS(Job.Kind.KEYLESS),
    VERSIONED(Job.Kind.VERSIONED),
    REPLACE_ALL(Job.Kind.REPLACE_ALL),
    TWO_CONSUMERS(Job.Kind.TWO_CONSUMERS),
    DOCUMENT(Job.Kind.APPENDED_DOCUMENT),
    MARIADB(Job.Kind.OTHER_DATABASE),
    POSTGRESQL(Job.Kind.OTHER_DATABASE);

    final Job.Kind kind;

    Work(Job.Kind kind) {
      this.kind = kind;
    }

    SqlServer server() {
      return this == POSTGRESQL ? SqlServer.POSTGRESQL : SqlServer.MARIADB;
    }
  }

  private static final int FAULTS = Integer.getInteger("faults", Mishap.values().length);
  private static final int RECORDS = Integer.getInteger("records", 4000);

  private final Random random = new Random(Long.getLong("seed", 1));
  private final List<Drover> pair = new ArrayList<>();
  private Artemis broker;
  private CuttingProxy proxy;
  private SmallDisk disk;

  @Test
  void everyLoadEndsAsAnUndisturbedOne() throws IOException {
    Map<String, String> environment = Repository.MARIADB.fresh();
    try (SmallDisk small = new SmallDisk();
        Artemis started = new Artemis();
        CuttingProxy listening = new CuttingProxy(environment.get("DROVER_DB_URL"))) {
      disk = small;
      broker = started;
      proxy = listening;
      broker
          .in(environment)
          .putAll(
              Map.of(
                  "DROVER_DB_URL",
                  proxy.inFrontOf(environment.get("DROVER_DB_URL")),
                  "DROVER_DATA_DIR",
                  disk.dataFolder(),
                  "DROVER_LEASE",
                  "3s",
                  "DROVER_RETRY_FOR",
                  "60s"));
      pair.add(new Drover(new Instance(environment)));
      pair.add(new Drover(new Instance(environment)));
      Map<Work, List<String>> expected = new EnumMap<>(Work.class);
      for (int fault = 0; fault < FAULTS; fault++) {
        Mishap mishap = List.of(Mishap.values()).get(fault % Mishap.values().length);
        Work kind =
            mishap
                .suits()
                .get(
                    (fault % Mishap.values().length + fault / Mishap.values().length)
                        % mishap.suits().size());
        expected.computeIfAbsent(
            kind,
            unused -> {
              Job calm = job(kind);
              return calm.outcome(calm.drover().run(calm.task()));
            });
        assertThat(disturbed(kind, mishap))
            .as("%s, %s", kind, mishap)
            .containsExactlyElementsOf(expected.get(kind));
        System.out.printf(
            "Fault %d: %s in %s. The outcome is that of an undisturbed run.%n",
            fault + 1, mishap, kind);
      }
    } catch (AssertionError e) {
      pair.forEach(drover -> System.err.println(drover.instance().log()));
      throw e;
    } finally {
      pair.forEach(drover -> drover.instance().close());
    }
  }

  private Job job(Work work) {
    return Job.of(
        work.kind,
        pair.get(0),
        RECORDS,
        () ->
            work == Work.POSTGRESQL
                ? work.server().newDatabase()
                : new SqlServer.Schema(proxy.inFrontOf(work.server().newDatabase().url())));
  }

  private List<String> disturbed(Work work, Mishap mishap) {
    Job job = job(work);
    Hold hold = new Hold(job.drover(), job.task());
    String runs = "/api/runs?task=" + job.task();
    Run run =
        hold.after(
            1 + random.nextInt(RECORDS * 2 / 3),
            () -> {
              broker.request(
                  "{\"task\": \"%1$s\", \"requestId\": \"%1$s\"}".formatted(job.task()),
                  job.task());
              Processes.await("the run", () -> !job.drover().items(runs, 9).isEmpty());
              return new Run(job.drover(), job.drover().items(runs, 9).get(0));
            });
    int owner = pair.get(0).request().get("/api/routes").asString().contains(run.id()) ? 0 : 1;
    Run seenByOther = run.through(pair.get(1 - owner));
    switch (mishap) {
      case REDEFINITION -> redefine(job, owner, hold, seenByOther);
      case REPOINTED_TARGET -> repoint(job, work.server(), owner, hold, seenByOther);
      case CHANGED_FILE -> changeFile(job, owner, hold, seenByOther);
      case FULL_DISK -> {
        disk.fill();
        hold.release();
        seenByOther.ended();
        disk.free();
        resumeIfFailed(seenByOther, "DISK_FULL");
      }
      default -> inject(mishap, work.server(), owner, hold, seenByOther);
    }
    assertThat(Artemis.json(broker.take(job.task())).path("id").asText()).isEqualTo(run.id());
    pair.forEach(
        drover ->
            Processes.await(
                "the routes to go",
                () ->
                    drover.request().get(runs).statusCode() == 200
                        && !drover.request().get("/api/routes").asString().contains(run.id())));
    assertThat(pair.get(0).items(runs, 9)).hasSize(1);
    return job.outcome(run.through(pair.get(0)).ended());
  }

  private void inject(Mishap mishap, SqlServer server, int owner, Hold hold, Run seenByOther) {
    Instance victim = pair.get(owner).instance();
    if (mishap == Mishap.CUT_ROUND_A_COMMIT) {
      proxy.cut(List.of(CuttingProxy.Cut.values()).get(random.nextInt(2)), "INTO _drover_error");
    }
    hold.release();
    // From a known place, the fault falls anywhere in the next few transactions.
    LockSupport.parkNanos(random.nextLong(TimeUnit.MILLISECONDS.toNanos(40)));
    switch (mishap) {
      case KILL -> kill(owner);
      case FREEZE -> {
        victim.signal("STOP");
        seenByOther.ended();
        victim.signal("CONT");
      }
      case DATABASE_RESTART -> {
        server.crashAndRestart();
        // A pool trusts a connection for a second, and a request that gets a dead one is refused.
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
      }
      case CUT_ROUND_A_COMMIT -> {
        seenByOther.ended();
        assertThat(proxy.hasCut()).isTrue();
      }
      case BROKER_RESTART -> {
        broker.stop();
        seenByOther.ended();
        broker.start();
      }
      default -> throw new IllegalArgumentException(mishap.name());
    }
  }

  private void kill(int which) {
    Instance victim = pair.get(which).instance();
    victim.close();
    pair.set(which, new Drover(new Instance(victim.environment())));
  }

  private static void resumeIfFailed(Run run, String onlyCode) {
    if (run.ended().json().hasNonNull("error")) {
      run.again().is(onlyCode).post("resume").ended();
    }
  }

  private static ObjectNode definition(Drover drover, String id) {
    return (ObjectNode) Drover.ok(drover.request().get("/api/objects/" + id));
  }

  private static Response save(Drover drover, JsonNode definition) {
    return drover
        .request()
        .contentType("application/json")
        .body(definition.toString())
        .put("/api/objects/" + definition.path("id").asText());
  }

  /** The change waits for the load, and its instance is killed at about the time of its turn. */
  private void redefine(Job job, int owner, Hold hold, Run seenByOther) {
    Drover other = seenByOther.drover();
    ObjectNode original = definition(other, job.targets().get(0));
    ObjectNode wider = original.deepCopy();
    wider.withArray("fields").insertObject(0).put("id", "extra");
    Drover victim = pair.get(owner);
    CompletableFuture<Response> saving = CompletableFuture.supplyAsync(() -> save(victim, wider));
    hold.release();
    seenByOther.ended();
    LockSupport.parkNanos(random.nextLong(TimeUnit.MILLISECONDS.toNanos(100)));
    kill(owner);
    saving.exceptionally(cut -> null).join();
    Drover.ok(save(other, original));
  }

  private void repoint(Job job, SqlServer server, int owner, Hold hold, Run seenByOther) {
    Drover other = seenByOther.drover();
    ObjectNode table = definition(other, job.targets().get(0));
    String name = table.path("table").asText();
    SqlServer.Schema decoy = server.newDatabase();
    decoy.sql("CREATE TABLE " + name + " (code INT, qty INT)");
    ObjectNode connection = definition(other, table.path("connection").asText());
    Drover.ok(save(other, connection.deepCopy().put("url", decoy.url())));
    disturbOwner(owner, hold);
    seenByOther.ended();
    assertThat(decoy.sql("SELECT * FROM " + name)).isEmpty();
    Drover.ok(save(other, connection));
    resumeIfFailed(seenByOther, "TARGET_CHANGED");
  }

  private void changeFile(Job job, int owner, Hold hold, Run seenByOther) {
    Path file =
        job.drover().path(definition(job.drover(), job.task()).at("/steps/0/file").asText());
    String original = Processes.read(file);
    Processes.unchecked(() -> Files.writeString(file, original.replace('7', '8')));
    disturbOwner(owner, hold);
    seenByOther.ended();
    Processes.unchecked(() -> Files.writeString(file, original));
    resumeIfFailed(seenByOther, "SOURCE_CHANGED");
  }

  /** Half of the time the run goes on where it is, and otherwise it is taken over. */
  private void disturbOwner(int owner, Hold hold) {
    if (random.nextBoolean()) {
      kill(owner);
    }
    hold.release();
  }
}
