package dev.drover.transformer.split;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.formula.Formula;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepPorts;
import dev.drover.plan.StepType;
import dev.drover.plan.link.UnlinkedOptions;
import dev.drover.step.transform.ErrorLimit;
import dev.drover.transformer.Router;
import dev.drover.transformer.TransformerContext;
import dev.drover.transformer.TransformerStep;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sends each record to the outputs whose condition holds. */
public record SplitStep(
    @Inline Common common,
    @Inline SoleInput sole,
    List<Output> outputs,
    @Default("{}") ErrorLimit errors)
    implements TransformerStep {
  public static final StepType TYPE =
      new StepType("split", StepType.Role.TRANSFORMER, SplitStep.class);

  /** An entry of {@code outputs}. */
  public record Output(@Nullable String id, @Nullable String where) {}

  @Override
  public UnlinkedOptions unlinkedOptions() {
    return sole.unlinkedOptions();
  }

  @Override
  public StepPorts ports(Place place) {
    List<StepPorts.Output> named =
        IntStream.range(0, outputs.size())
            .mapToObj(
                position ->
                    new StepPorts.Output(
                        requireNonNullElse(outputs.get(position).id(), "O" + (position + 1)),
                        place.key("outputs").index(position).key("id")))
            .toList();
    return StepPorts.ofTransformer(
        sole.ports(place),
        named.isEmpty() ? List.of(new StepPorts.Output("O1", place.key("outputs"))) : named);
  }

  @Override
  public List<String> conditions() {
    return outputs.stream().map(output -> requireNonNullElse(output.where(), "")).toList();
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofTransformer(StepBehaviour.Replayability.SAFE, true);
  }

  @Override
  public StepDraft plan(TransformerContext context) {
    context.showFiltered();
    if (outputs.isEmpty()) {
      context
          .place()
          .key("outputs")
          .problem("List at least one output, such as {id: large, where: qty > 100}.");
    }
    List<Optional<Formula>> conditions =
        context.each(
            outputs,
            "outputs",
            (output, at) ->
                Optional.ofNullable(output.where()).map(where -> context.condition(where, at)));
    return context.draft((ports, scratch) -> new Router(id(), ports, conditions));
  }
}
