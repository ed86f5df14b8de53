package dev.drover.transformer.filter;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.formula.Formula;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepType;
import dev.drover.step.transform.ErrorLimit;
import dev.drover.transformer.Router;
import dev.drover.transformer.SoleInputStep;
import dev.drover.transformer.TransformerContext;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Passes on the records for which a condition holds. */
public record FilterStep(
    @Inline Common common,
    @Nullable String output,
    @Inline SoleInput sole,
    String where,
    @Default("{}") ErrorLimit errors)
    implements SoleInputStep {
  public static final StepType TYPE =
      new StepType("filter", StepType.Role.TRANSFORMER, FilterStep.class);

  @Override
  public List<String> conditions() {
    return List.of(where);
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofTransformer(StepBehaviour.Replayability.SAFE, true);
  }

  @Override
  public StepDraft plan(TransformerContext context) {
    context.showFiltered();
    Formula condition = context.condition(where, context.place());
    return context.draft(
        (ports, scratch) -> new Router(id(), ports, List.of(Optional.of(condition))));
  }
}
