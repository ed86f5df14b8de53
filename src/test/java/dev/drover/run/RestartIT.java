package dev.drover.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.definition.Json;
import dev.drover.testing.Drover;
import dev.drover.testing.Hold;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** One instance on the embedded database, stopped in the middle of a load. */
class RestartIT {
  @Test
  void theSameInstanceCarriesItsRunOnAfterAKillAndAfterAStop() {
    Map<String, String> environment = Repository.H2.fresh();
    environment.put("QUARKUS_LOG_CONSOLE_JSON_ENABLED", "true");
    Drover drover = new Drover(new Instance(environment));
    Job calm = Job.of(Job.Kind.TWO_CONSUMERS, drover, 400, null);
    List<String> expected = calm.outcome(drover.run(calm.task()));
    Job job = Job.of(Job.Kind.TWO_CONSUMERS, drover, 400, null);
    Run run = new Hold(drover, job.task()).startUntil(100);
    drover.instance().close();

    Instance second = new Instance(environment);
    Hold hold = new Hold(new Drover(second), job.task());
    hold.after(0, () -> run.through(hold.drover()));
    second.signal("TERM");
    Processes.await("the hand-over", () -> second.log().contains("Handing"));
    hold.release();
    second.awaitExit();
    assertThat(
            second
                .log()
                .lines()
                .map(line -> Processes.unchecked(() -> Json.MAPPER.readTree(line)))
                .filter(line -> line.path("mdc").path("run").asText().equals(run.id()))
                .map(line -> line.path("message").asText()))
        .anyMatch(message -> message.endsWith("handed over"));

    try (Instance third = new Instance(environment)) {
      assertThat(job.outcome(run.through(new Drover(third)).ended())).isEqualTo(expected);
    }
  }
}
