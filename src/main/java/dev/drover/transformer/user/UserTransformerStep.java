package dev.drover.transformer.user;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Default;
import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepType;
import dev.drover.plan.link.FieldLinks;
import dev.drover.record.Fields;
import dev.drover.spi.UserTransformer;
import dev.drover.step.transform.ErrorLimit;
import dev.drover.transformer.SoleInputStep;
import dev.drover.transformer.TransformerContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has user code make any number of records of each one. */
public record UserTransformerStep(
    @Inline Common common,
    @Nullable String output,
    @Inline SoleInput sole,
    @JsonProperty("class") String className,
    @Nullable JsonNode options,
    List<FieldDefinition> outputFields,
    @Default("{}") ErrorLimit errors)
    implements SoleInputStep {
  public static final StepType TYPE =
      new StepType("user-transformer", StepType.Role.TRANSFORMER, UserTransformerStep.class);

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofTransformer(StepBehaviour.Replayability.SAFE, false);
  }

  @Override
  public StepDraft plan(TransformerContext context) {
    context.showFiltered();
    context.planning().checkUserCode(className, UserTransformer.class, options, context.place());
    Place list = context.place().key("outputFields");
    if (outputFields.isEmpty()
        || outputFields.stream().anyMatch(field -> field.formula() != null)) {
      list.problem(
          "List the fields that the code gives, without formulas, such as {id: qty, type:"
              + " integer}.");
    }
    Fields given = FieldDefinition.resolve(outputFields, list, false);
    FieldLinks input = context.fieldLinks(0);
    input.feedTarget(null);
    return context.draft(
        given,
        false,
        (ports, scratch) ->
            new UserTransformation(
                ports,
                new UserTransformation.Plan(
                    context.planning().code(),
                    className,
                    context.planning().optionsForCode(options),
                    input.settledFields(),
                    given,
                    context.siblings()),
                scratch));
  }
}
