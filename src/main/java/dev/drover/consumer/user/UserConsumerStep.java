package dev.drover.consumer.user;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.consumer.ConsumerPlanner;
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
import dev.drover.plan.link.FieldLinks;
import dev.drover.plan.link.UnlinkedOptions;
import dev.drover.spi.UserConsumer;
import org.jspecify.annotations.Nullable;

/** Hands records to user code. */
public record UserConsumerStep(
    @Inline Common common,
    @Nullable String output,
    @Inline ConsumerOptions consumer,
    @Inline UnlinkedOptions unlinkedOptions,
    @JsonProperty("class") String className,
    @Nullable JsonNode options)
    implements StepDefinition {
  public static final StepType TYPE =
      new StepType("user-consumer", StepType.Role.CONSUMER, UserConsumerStep.class);

  @Override
  public StepPorts ports(Place place) {
    return StepPorts.ofConsumer(consumer.port(place), output, place);
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofConsumer(Endpoint.USER_CODE, consumer);
  }

  @Override
  public StepDraft plan(StepContext context) {
    Planning planning = context.planning();
    planning.checkUserCode(className, UserConsumer.class, options, context.place());
    ConsumerPlanner planner = ConsumerPlanner.of(this, consumer, unlinkedOptions, context);
    FieldLinks input = planner.schemaless();
    boolean clear = planner.clears(false);
    return planner.draft(
        new ConsumerPlanner.Target(
            input,
            null,
            null,
            clear && !planner.allowsEmpty(true),
            false,
            false,
            workspace ->
                new UserSink(
                    planning.code(),
                    className,
                    context.planning().optionsForCode(options),
                    input.settledFields(),
                    clear,
                    workspace)));
  }
}
