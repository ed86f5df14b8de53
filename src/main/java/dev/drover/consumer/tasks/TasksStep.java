package dev.drover.consumer.tasks;

import dev.drover.consumer.ConsumerPlanner;
import dev.drover.definition.Binder;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.plan.ConsumerOptions;
import dev.drover.plan.Endpoint;
import dev.drover.plan.Planning;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepContext;
import dev.drover.plan.StepDefinition;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepPorts;
import dev.drover.plan.StepType;
import dev.drover.plan.Writing;
import dev.drover.plan.link.FieldLinks;
import dev.drover.plan.link.UnlinkedOptions;
import dev.drover.record.flow.Counts;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts runs of other tasks: once, or with {@code from} for each record. */
public record TasksStep(
    @Inline Common common, List<ChildTask> run, @Inline @Nullable ConsumerOptions consumer)
    implements StepDefinition {
  public static final StepType TYPE =
      new StepType("tasks", StepType.Role.CONSUMER, TasksStep.class);

  /** A task to run, with a formula for each of its parameters that is given. */
  public record ChildTask(String task, Map<String, String> parameters) {}

  @Override
  public StepPorts ports(Place place) {
    return StepPorts.ofOptionalConsumer(consumer, place);
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofConsumer(Endpoint.NONE, consumer)
        .starting(run.stream().map(ChildTask::task).toList());
  }

  @Override
  public StepDraft plan(StepContext context) {
    Planning planning = context.planning();
    Place place = context.place();
    if (run.isEmpty()) {
      place.key("run").problem("List at least one task.");
    }
    ChildParameters parameters = new ChildParameters(run, planning, place.key("run"));
    if (consumer == null) {
      @Nullable Object[] values = parameters.evaluate();
      return StepDraft.ofAction(
          Counts.ofChildren(),
          workspace -> new StartAction(id(), parameters.requests(values), workspace));
    }
    consumer.refuseClearing(place);
    planning.findings().writing().put(id(), Writing.HANDS_ON);
    ConsumerPlanner planner =
        ConsumerPlanner.of(this, consumer, Binder.defaults(UnlinkedOptions.class), context);
    FieldLinks input = planner.schemaless();
    FieldLinks filled =
        FieldLinks.of(
            planning, input.shape(), planner.inlet().port(), parameters.asFields(), place);
    return planner.draft(
        new ConsumerPlanner.Target(
            input,
            filled,
            ChildParameters::textOf,
            false,
            false,
            false,
            workspace -> new StartSink(id(), parameters, workspace)));
  }
}
