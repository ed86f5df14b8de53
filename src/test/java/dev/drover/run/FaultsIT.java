package dev.drover.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Artemis;
import dev.drover.testing.CuttingProxy;
import dev.drover.testing.Drover;
import dev.drover.testing.Hold;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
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
    BROKER_RESTART
  }

  private static final int FAULTS = Integer.getInteger("faults", Mishap.values().length);
  private static final int RECORDS = Integer.getInteger("records", 4000);
  private static final List<Job.Kind> KINDS =
      List.of(
          Job.Kind.KEYLESS,
          Job.Kind.VERSIONED,
          Job.Kind.REPLACE_ALL,
          Job.Kind.OTHER_DATABASE,
          Job.Kind.TWO_CONSUMERS);

  private final Random random = new Random(Long.getLong("seed", 1));
  private final List<Drover> pair = new ArrayList<>();
  private Artemis broker;
  private CuttingProxy proxy;

  @Test
  void everyLoadEndsAsAnUndisturbedOne() throws IOException {
    Map<String, String> environment = Repository.MARIADB.fresh();
    try (Artemis started = new Artemis();
        CuttingProxy listening = new CuttingProxy(environment.get("DROVER_DB_URL"))) {
      broker = started;
      proxy = listening;
      broker
          .in(environment)
          .putAll(
              Map.of(
                  "DROVER_DB_URL",
                  proxy.inFrontOf(environment.get("DROVER_DB_URL")),
                  "DROVER_LEASE",
                  "3s",
                  "DROVER_RETRY_FOR",
                  "60s"));
      pair.add(new Drover(new Instance(environment)));
      pair.add(new Drover(new Instance(environment)));
      Map<Job.Kind, List<String>> expected = new EnumMap<>(Job.Kind.class);
      for (int fault = 0; fault < FAULTS; fault++) {
        Mishap mishap = List.of(Mishap.values()).get(fault % Mishap.values().length);
        Job.Kind kind = KINDS.get((fault + fault / KINDS.size()) % KINDS.size());
        expected.computeIfAbsent(
            kind,
            unused -> {
              Job calm = job(kind);
              return calm.outcome(calm.drover().run(calm.task()));
            });
        assertThat(disturbed(job(kind), mishap))
            .as("%s, %s", kind, mishap)
            .isEqualTo(expected.get(kind));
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

  private Job job(Job.Kind kind) {
    return Job.of(
        kind,
        pair.get(0),
        RECORDS,
        () -> new SqlServer.Schema(proxy.inFrontOf(SqlServer.MARIADB.newDatabase().url())));
  }

  private List<String> disturbed(Job job, Mishap mishap) {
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
    inject(mishap, owner, hold, run.through(pair.get(1 - owner)));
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

  private void inject(Mishap mishap, int owner, Hold hold, Run seenByOther) {
    Instance victim = pair.get(owner).instance();
    if (mishap == Mishap.CUT_ROUND_A_COMMIT) {
      proxy.cut(List.of(CuttingProxy.Cut.values()).get(random.nextInt(2)), "INTO _drover_error");
    }
    hold.release();
    // From a known place, the fault falls anywhere in the next few transactions.
    LockSupport.parkNanos(random.nextLong(TimeUnit.MILLISECONDS.toNanos(40)));
    switch (mishap) {
      case KILL -> {
        victim.close();
        pair.set(owner, new Drover(new Instance(victim.environment())));
      }
      case FREEZE -> {
        victim.signal("STOP");
        seenByOther.ended();
        victim.signal("CONT");
      }
      case DATABASE_RESTART -> SqlServer.MARIADB.crashAndRestart();
      case CUT_ROUND_A_COMMIT -> {
        seenByOther.ended();
        assertThat(proxy.hasCut()).isTrue();
      }
      case BROKER_RESTART -> {
        broker.stop();
        seenByOther.ended();
        broker.start();
      }
    }
  }
}
