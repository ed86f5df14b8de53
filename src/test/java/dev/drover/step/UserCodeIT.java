package dev.drover.step;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Jars;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UserCodeIT {
  private final Drover drover = Repository.H2.shared();
  private final Path folder = Processes.folder("user");

  private String steps(String options, String keys) {
    return Drover.steps(
        drover.read("id,qty\n1,1\n2,13\n3,x\n4,4\n") + ", " + Drover.fields("id, qty integer"),
        "id: load, from: read, transactionSize: 2, "
            + Jars.recorder(drover, folder, options)
            + ", "
            + keys);
  }

  @Test
  void aConsumerIsCalledInOrderAndMayReject() {
    Run run =
        drover
            .run(drover.define("task", steps("", "clear: true, " + Drover.SKIP)))
            .is("partial", "inserted=2 skipped=2");
    assertThat(run.entries().get(0).path("message").asText()).isEqualTo("unlucky");
    assertThat(folder.resolve("calls"))
        .hasContent("open id:STRING qty:INTEGER\nclear\nwrite\nwrite\nfinish");
    assertThat(folder.resolve("rows")).hasContent("1|1\n4|4");
  }

  @ParameterizedTest
  @CsvSource({"open, abort", "write, write abort", "finish, write write finish"})
  void whenItFailsItGetsExactlyOneEnding(String failIn, String calls) {
    assertThat(
            drover
                .run(drover.define("task", steps("failIn: " + failIn, Drover.SKIP)))
                .is("USER_CODE_FAILED")
                .message())
        .contains("told to fail");
    assertThat(Processes.read(folder.resolve("calls")).lines().skip(1).collect(joining(" ")))
        .isEqualTo(calls);
  }

  @Test
  void theHandlerHearsEverythingAndCannotFailTheRun() {
    Run run =
        drover
            .run(
                drover.define(
                    "task",
                    "handler: dev.drover.fixture.Listener, "
                        + steps("", "onError: {action: skip-record, maxSkipped: 1}")))
            .is("TOO_MANY_ERRORS");
    assertThat(run.warnings())
        .endsWith(
            "start +read +load REJECTED@3 received=2 BAD_VALUE@4 -read -load TOO_MANY_ERRORS@null"
                + " failed");
  }

  @Test
  void theWorkedExampleLoadsFromItsJar() throws IOException {
    Jars.install(Path.of("examples/extension/src"), drover);
    Drover.ok(
        drover
            .request()
            .body(Files.readAllBytes(Path.of("examples/extension/days.yaml")))
            .put("/api/objects/list_days"));
    assertThat(drover.run("list_days").is("partial").counts("agenda"))
        .isEqualTo("inserted=6 skipped=1");
    assertThat(drover.instance().log())
        .contains("Open on 2026-03-07", "list_days ends as partial")
        .doesNotContain("2026-03-08");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "java.lang.ProcessBuilder",
        "dev.drover.cli.Main",
        "dev.drover.spi.UserConsumer",
        "no.such.Thing"
      })
  void otherClassesCannotBeNamed(String name) {
    assertThat(
            drover.problems(
                "task",
                Drover.steps(
                    drover.read("n\n"),
                    "id: load, type: user-consumer, from: read, class: " + name)))
        .singleElement()
        .asString()
        .startsWith("steps[1].class");
  }
}
