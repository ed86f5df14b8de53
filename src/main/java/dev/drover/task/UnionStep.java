package dev.drover.task;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Default;
import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.definition.Variant;
import dev.drover.transformer.ErrorLimit;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Passes on every record of each input in turn. */
@Variant(key = "type", value = "union")
public record UnionStep(
    @Inline Common common,
    @Nullable String output,
    List<Input> inputs,
    @Nullable List<FieldDefinition> fields,
    @Default("{}") ErrorLimit errors)
    implements StepDefinition {
  /** An entry of {@code inputs}. */
  public record Input(@Nullable String id, @Inline LinkDefinition link) {}

  @Override
  public List<Inlet> inlets(Place place) {
    return IntStream.range(0, inputs.size())
        .mapToObj(
            position -> {
              Place here = place.key("inputs").index(position);
              return new Inlet(
                  requireNonNullElse(inputs.get(position).id(), "I" + (position + 1)),
                  inputs.get(position).link(),
                  here,
                  here.key("id"));
            })
        .toList();
  }

  @Override
  public List<String> outputPorts() {
    return Stream.concat(
            StepDefinition.super.outputPorts().stream(),
            IntStream.rangeClosed(1, inputs.size()).mapToObj(number -> "EO" + number))
        .toList();
  }
}
