package dev.drover.plan;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Place;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A step's inputs and outputs.
 *
 * @param isUnknown whether it may have other outputs, since its type could not be told
 */
public record StepPorts(
    List<Input> inputs, List<Output> outputs, List<Output> errorOutputs, boolean isUnknown) {
  /**
   * An input, and where its keys stand in the definition.
   *
   * @param isLookup whether it is read whole before the others, and again by a replay
   */
  public record Input(
      String port, LinkDefinition link, Place place, Place portPlace, boolean isLookup) {
    /** The input of a step that has one, and may have renamed it. */
    public static Input only(@Nullable String name, LinkDefinition link, Place step) {
      return new Input(requireNonNullElse(name, "I1"), link, step, step.key("input"), false);
    }

    public Input asLookup() {
      return new Input(port, link, place, portPlace, true);
    }
  }

  /** An output, and where its name stands in the definition. */
  public record Output(String port, Place place) {
    /** The one that the key {@code output} renames. */
    public static Output first(@Nullable String name, Place step) {
      return new Output(requireNonNullElse(name, "O1"), step.key("output"));
    }
  }

  public static StepPorts ofProvider(@Nullable String output, Place place) {
    return new StepPorts(List.of(), List.of(Output.first(output, place)), List.of(), false);
  }

  /** Each input gets an error output. */
  public static StepPorts ofTransformer(List<Input> inputs, List<Output> outputs) {
    Place named = outputs.get(outputs.size() - 1).place();
    return new StepPorts(
        inputs,
        outputs,
        IntStream.rangeClosed(1, inputs.size())
            .mapToObj(number -> new Output("EO" + number, named))
            .toList(),
        false);
  }

  public static StepPorts ofConsumer(Input input, @Nullable String output, Place place) {
    return new StepPorts(List.of(input), List.of(Output.first(output, place)), List.of(), false);
  }

  /** For a step that is a consumer with {@code from}, and has no ports without it. */
  public static StepPorts ofOptionalConsumer(@Nullable ConsumerOptions consumer, Place place) {
    return consumer == null
        ? new StepPorts(List.of(), List.of(), List.of(), false)
        : ofConsumer(consumer.port(place), null, place);
  }

  /** In the order in which they are numbered. */
  public List<Output> allOutputs() {
    return Stream.concat(outputs.stream(), errorOutputs.stream()).toList();
  }

  public List<String> outputNames() {
    return allOutputs().stream().map(Output::port).toList();
  }
}
