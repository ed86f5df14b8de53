package dev.drover.task;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Variant;
import dev.drover.transformer.Deduplicate;
import dev.drover.transformer.ErrorLimit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps one record of each key. */
@Variant(key = "type", value = "deduplicate")
public record DeduplicateStep(
    @Inline Common common,
    @Nullable String output,
    @Inline SoleInput sole,
    List<String> by,
    @Default("first") Deduplicate.Keep keep,
    @Default("{}") ErrorLimit errors)
    implements TransformerStep.OfOneInput {

  @Override
  public List<String> plainOutputs() {
    return List.of(requireNonNullElse(output, "O1"), "O2");
  }
}
