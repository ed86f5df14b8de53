package dev.drover.task;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Variant;
import dev.drover.transformer.ErrorLimit;
import org.jspecify.annotations.Nullable;

/** Passes on the records for which a condition holds. */
@Variant(key = "type", value = "filter")
public record FilterStep(
    @Inline Common common,
    @Nullable String output,
    @Inline SoleInput sole,
    String where,
    @Default("{}") ErrorLimit errors)
    implements TransformerStep.OfOneInput {}
