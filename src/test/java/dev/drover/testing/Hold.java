package dev.drover.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * Stops a task's runs between two transactions, at a known place. The task needs {@link #handler}.
 */
public record Hold(Drover drover, String task) {
  /** Of a new task with these steps. */
  public static Hold of(Drover drover, String... steps) {
    return new Hold(drover, drover.define("task", handler(drover) + ", " + Drover.steps(steps)));
  }

  /** The key that a task needs to be held. */
  public static String handler(Drover drover) {
    Jars.install(Path.of("src/test/java/dev/drover/fixture"), drover);
    return "handler: dev.drover.fixture.Brake";
  }

  /** Returns once the step {@code load} has committed that many records. */
  public Run after(long records, Supplier<Run> starting) {
    Processes.unchecked(
        () -> {
          Files.deleteIfExists(file(".held"));
          return Files.writeString(file(""), "" + records);
        });
    Run run = starting.get();
    Processes.await(
        "the hold",
        () -> {
          assertThat(run.again().json().hasNonNull("endedAt"))
              .as(() -> run.again().json().toString())
              .isFalse();
          return Files.exists(file(".held"));
        });
    return run.again();
  }

  public Run startUntil(long records) {
    return after(records, () -> drover.begin(task));
  }

  public void release() {
    Processes.unchecked(() -> Files.deleteIfExists(file("")));
  }

  public Run cancel(Run held) {
    held.post("cancel");
    release();
    return held.ended().is("cancelled");
  }

  private Path file(String ending) {
    return drover.service().dataFolder().resolve(task + ending);
  }
}
