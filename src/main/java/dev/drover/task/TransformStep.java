package dev.drover.task;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Variant;
import dev.drover.transformer.ErrorLimit;
import org.jspecify.annotations.Nullable;

/** Passes on its input, as linked. */
@Variant(key = "type", value = "transform")
public record TransformStep(
    @Inline Common common,
    @Nullable String output,
    @Inline SoleInput sole,
    @Default("{}") ErrorLimit errors)
    implements TransformerStep.OfOneInput {}
