package dev.drover.provider.user;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.plan.Endpoint;
import dev.drover.plan.Planning;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepContext;
import dev.drover.plan.StepDefinition;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepPorts;
import dev.drover.plan.StepType;
import dev.drover.provider.ProviderPlanner;
import dev.drover.spi.UserProvider;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads from user code. */
public record UserProviderStep(
    @Inline Common common,
    @Nullable String output,
    @JsonProperty("class") String className,
    @Nullable JsonNode options,
    @Nullable List<FieldDefinition> fields,
    @Nullable String where)
    implements StepDefinition {
  public static final StepType TYPE =
      new StepType("user-provider", StepType.Role.PROVIDER, UserProviderStep.class);

  @Override
  public StepPorts ports(Place place) {
    return StepPorts.ofProvider(output, place);
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofProvider(Endpoint.USER_CODE, where != null);
  }

  @Override
  public StepDraft plan(StepContext context) {
    Planning planning = context.planning();
    Place place = context.place();

    planning.checkUserCode(className, UserProvider.class, options, place);
    return new ProviderPlanner(planning, id(), fields, where, place)
        .withHeader(
            List.of(),
            (request, workspace) ->
                UserSource.open(
                    id(),
                    planning.code(),
                    className,
                    context.planning().optionsForCode(options),
                    request,
                    workspace));
  }
}
