package dev.drover.task;

import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Inline;
import dev.drover.definition.Variant;
import dev.drover.format.ExcelOptions;
import dev.drover.format.TextOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an object or a file. */
@Variant(key = "type", value = "provider")
public record ProviderStep(
    @Inline Common common,
    @Nullable String output,
    @Nullable String object,
    @Nullable String file,
    @Nullable List<FieldDefinition> fields,
    @Nullable String where,
    @Nullable String asOf,
    @Nullable TextOptions text,
    @Nullable ExcelOptions excel)
    implements StepDefinition {}
