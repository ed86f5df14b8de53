package dev.drover.task;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Variant;
import dev.drover.transformer.Aggregate;
import dev.drover.transformer.ErrorLimit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one record of each group. */
@Variant(key = "type", value = "group")
public record GroupStep(
    @Inline Common common,
    @Nullable String output,
    @Inline SoleInput sole,
    List<String> by,
    List<Figure> aggregates,
    @Default("{}") ErrorLimit errors)
    implements TransformerStep.OfOneInput {
  /** An entry of {@code aggregates}. */
  public record Figure(String id, Aggregate.Function function, @Nullable String field) {}
}
