package dev.drover.task;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A step as its definition gives it. */
public sealed interface StepDefinition
    permits ProviderStep,
        UserProviderStep,
        TransformerStep,
        ConsumerStep,
        UserConsumerStep,
        StepDefinition.Unknown {
  /** The keys that every step has. */
  record Common(
      String id,
      String type,
      @Nullable String name,
      @Nullable String note,
      @Nullable Position position) {}

  /** Where a designer draws the step. */
  record Position(BigDecimal x, BigDecimal y) {}

  /** An input, and where its keys stand in the definition. */
  record Inlet(String port, LinkDefinition link, Place place, Place portPlace) {
    /** The input of a step that has one, and may have renamed it. */
    static List<Inlet> only(@Nullable String name, LinkDefinition link, Place step) {
      return List.of(new Inlet(requireNonNullElse(name, "I1"), link, step, step.key("input")));
    }
  }

  /** Stands for a step whose type could not be told. */
  record Unknown(@Inline Common common) implements StepDefinition {
    @Override
    public @Nullable String output() {
      return null;
    }
  }

  Common common();

  /** The new name of the first output, if it has one. */
  @Nullable String output();

  default String id() {
    return common().id();
  }

  default List<Inlet> inlets(Place place) {
    return List.of();
  }

  default List<String> outputPorts() {
    return List.of(requireNonNullElse(output(), "O1"));
  }

  default Place placeOfOutput(int output, Place place) {
    return place.key("output");
  }

  default Optional<OnError> onError() {
    return Optional.empty();
  }
}
