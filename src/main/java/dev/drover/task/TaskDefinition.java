package dev.drover.task;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Binder;
import dev.drover.definition.Heading;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A task as its definition gives it. */
public record TaskDefinition(
    @Inline Heading heading,
    List<ParameterDefinition> parameters,
    List<StepDefinition> steps,
    @Nullable String handler) {
  /** For a definition that was checked when it was saved. */
  public static TaskDefinition of(JsonNode saved) {
    return Binder.bind(saved, TaskDefinition.class, Place.root());
  }
}
