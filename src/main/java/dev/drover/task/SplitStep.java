package dev.drover.task;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.definition.Variant;
import dev.drover.transformer.ErrorLimit;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sends each record to the outputs whose condition holds. */
@Variant(key = "type", value = "split")
public record SplitStep(
    @Inline Common common,
    @Inline SoleInput sole,
    List<Output> outputs,
    @Default("{}") ErrorLimit errors)
    implements TransformerStep.OfOneInput {
  /** An entry of {@code outputs}. */
  public record Output(@Nullable String id, @Nullable String where) {}

  @Override
  public @Nullable String output() {
    return null;
  }

  @Override
  public List<String> plainOutputs() {
    return outputs.isEmpty()
        ? List.of("O1")
        : IntStream.range(0, outputs.size())
            .mapToObj(
                position -> requireNonNullElse(outputs.get(position).id(), "O" + (position + 1)))
            .toList();
  }

  @Override
  public Place placeOfOutput(int output, Place place) {
    return output < outputs.size()
        ? place.key("outputs").index(output).key("id")
        : place.key("outputs");
  }
}
