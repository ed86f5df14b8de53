package dev.drover.consumer;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Place;
import dev.drover.plan.ConsumerOptions;
import dev.drover.plan.Endpoint;
import dev.drover.plan.LostRecords;
import dev.drover.plan.PlannedStep;
import dev.drover.plan.Planning;
import dev.drover.plan.Shape;
import dev.drover.plan.StepContext;
import dev.drover.plan.StepDefinition;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepPorts;
import dev.drover.plan.link.FieldLinks;
import dev.drover.plan.link.UnlinkedOptions;
import dev.drover.record.Cell;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Counts;
import dev.drover.step.Workspace;
import dev.drover.step.sink.DryRunSink;
import dev.drover.step.sink.Sink;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plans one consumer, whatever its target. */
public record ConsumerPlanner(
    Planning planning,
    String id,
    Endpoint writes,
    ConsumerOptions options,
    UnlinkedOptions unlinkedOptions,
    Shape upstream,
    boolean feedsOthers,
    Place place) {
  /**
   * What differs from one kind of target to the next.
   *
   * @param anyText for a target that takes any text, what it makes of a cell without a type
   */
  public record Target(
      FieldLinks toInput,
      @Nullable FieldLinks toTarget,
      @Nullable Function<Cell, Object> anyText,
      boolean refusesEmpty,
      boolean closes,
      boolean journals,
      Function<Workspace, Sink> sink) {
    /** The same target, with something put round its sink. */
    public Target wrapped(BiFunction<Sink, Workspace, Sink> wrapper) {
      return new Target(
          toInput,
          toTarget,
          anyText,
          refusesEmpty,
          closes,
          journals,
          workspace -> wrapper.apply(sink.apply(workspace), workspace));
    }
  }

  public static ConsumerPlanner of(
      StepDefinition step,
      ConsumerOptions options,
      UnlinkedOptions unlinkedOptions,
      StepContext context) {
    return new ConsumerPlanner(
        context.planning(),
        step.id(),
        step.behaviour().writes(),
        options,
        unlinkedOptions,
        context.upstream().get(0),
        !context.linked().isEmpty(),
        context.place());
  }

  /** For a target whose fields cannot be seen, so that a check may name any. */
  public StepDraft withoutTarget() {
    options.onError().check(planning, place.key("onError"));
    Shape anyField = new Shape(upstream.fields(), wanted -> {}, upstream.lostRecords());
    return StepDraft.incomplete(FieldLinks.ofInput(planning, anyField, inlet(), null).shape());
  }

  /** The input of a target that has no fields of its own. */
  public FieldLinks schemaless() {
    FieldLinks input = FieldLinks.ofInput(planning, upstream, inlet(), null);
    input.reportUnlinked(id, place, unlinkedOptions);
    input.refuseLinksByPosition(place, unlinkedOptions);
    return input;
  }

  public StepDraft draft(Target target) {
    options.onError().check(planning, place.key("onError"));
    Counts counts = Counts.ofConsumer();
    if (target.closes()) {
      counts.add(Count.CLOSED, 0);
    }
    Shape input = target.toInput().shape();
    // The output carries the values as they came, not as the target takes them.
    FieldLinks toTarget =
        target.toTarget() == null && feedsOthers ? target.toInput().handedOn() : target.toTarget();
    requireNonNullElse(toTarget, target.toInput()).feedTarget(target.anyText());
    return new StepDraft(
        List.of(input),
        List.of(
            new Shape(
                input.fields(),
                input.ask(),
                new LostRecords(counts, List.of(upstream.lostRecords())))),
        workspace ->
            new PlannedStep.Consume(
                writes.external() != null && workspace.dryRunState() != null
                    ? new DryRunSink(id, writes.external(), workspace)
                    : target.sink().apply(workspace),
                target.toInput().link(id),
                toTarget == null ? null : toTarget.link(id),
                options,
                target.refusesEmpty(),
                target.journals() || planning.isDry(),
                upstream.lostRecords(),
                counts));
  }

  public StepPorts.Input inlet() {
    return options.port(place);
  }

  public boolean clears(boolean byDefault) {
    return planning.replay() == null && requireNonNullElse(options.clear(), byDefault);
  }

  /** A file that lacks even a header is more likely a failed transfer than an empty list. */
  public boolean allowsEmpty(boolean byDefault) {
    return requireNonNullElse(
        options.allowEmpty(), byDefault && !planning.readsFileWithoutHeader());
  }
}
