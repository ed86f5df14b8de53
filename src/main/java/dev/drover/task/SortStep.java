package dev.drover.task;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Variant;
import dev.drover.transformer.ErrorLimit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts records in order. */
@Variant(key = "type", value = "sort")
public record SortStep(
    @Inline Common common,
    @Nullable String output,
    @Inline SoleInput sole,
    List<Order> by,
    @Default("{}") ErrorLimit errors)
    implements TransformerStep.OfOneInput {
  /** An entry of {@code by}. */
  public record Order(String field, @Default("false") boolean descending) {}
}
