package dev.drover.consumer.tasks;

import dev.drover.plan.StepContract;
import dev.drover.plan.StepExample;
import dev.drover.plan.StepType;
import dev.drover.testing.Drover;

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
}
