package dev.drover.plan;

import dev.drover.record.flow.Counts;
import dev.drover.step.Workspace;
import dev.drover.step.sink.ChainAction;
import java.util.List;
import java.util.function.Function;

/** A step's inputs and outputs, and how to make the step once a run has a workspace for it. */
public record StepDraft(
    List<Shape> inputs, List<Shape> outputs, Function<Workspace, PlannedStep.Work> work) {
  public static StepDraft ofAction(Counts counts, Function<Workspace, ChainAction> action) {
    return new StepDraft(
        List.of(), List.of(), workspace -> new PlannedStep.Act(action.apply(workspace), counts));
  }

  /** For a step that cannot be planned further, now or at all. */
  public static StepDraft incomplete(Shape output) {
    return new StepDraft(
        List.of(),
        List.of(output),
        workspace -> {
          throw new IllegalStateException("A step that is not fully planned cannot run");
        });
  }
}
