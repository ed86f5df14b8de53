package dev.drover.consumer.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.plan.StepContract;
import dev.drover.plan.StepExample;
import dev.drover.plan.StepType;
import dev.drover.testing.Drover;
import dev.drover.testing.Run;
import org.junit.jupiter.api.Test;

class TasksStepTest extends StepContract {
  @Override
  public StepType type() {
    return TasksStep.TYPE;
  }

  @Override
  protected StepExample example() {
    String table = drover.table(COLUMNS, "key: [id]");
    String child =
        drover.define(
            "task",
            "parameters: [{id: id}, {id: shop}, {id: qty}], "
                + Drover.steps(
                    drover.read("x\n1\n"),
                    Drover.into(table) + ", map: {id: $id, shop: $shop, qty: $qty}"));
    return StepExample.consumer(
            "from: read, run: [{task: %s, parameters: {id: id, shop: shop, qty: qty}}]"
                .formatted(child),
            () -> drover.rows(table))
        .givesThemUnchanged()
        .counting("started=5 succeeded=5 inserted=5");
  }

  @Test
  void textThatAChildWouldMisreadNeedsAType() {
    String table = drover.table("n real, day date", "");
    String load =
        Drover.steps(drover.read("x\n1\n"), Drover.into(table) + ", map: {n: $n, day: $day}");
    String read =
        drover.read("n;day\n1.234;12.12.2026\n5;03.04.2026\n")
            + ", text: {decimal: ',', dateFormat: MM.dd.yyyy}";
    String start =
        "id: load, type: tasks, from: read, run: [{task: %s, parameters: {n: n, day: day}}], "
            + Drover.SKIP;

    Run untyped =
        drover.runSteps(
            read,
            start.formatted(drover.define("task", "parameters: [{id: n}, {id: day}], " + load)));
    drover
        .runSteps(
            read,
            start.formatted(
                drover.define(
                    "task", "parameters: [{id: n, type: real}, {id: day, type: date}], " + load)))
        .is("succeeded");

    untyped.is("partial", "skipped=2");
    assertThat(drover.rows(table)).containsExactlyInAnyOrder("1234|2026-12-12", "5|2026-03-04");
  }
}
