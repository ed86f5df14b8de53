package dev.drover.task;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Inline;
import dev.drover.definition.Variant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads from user code. */
@Variant(key = "type", value = "user-provider")
public record UserProviderStep(
    @Inline Common common,
    @Nullable String output,
    @JsonProperty("class") String className,
    @Nullable JsonNode options,
    @Nullable List<FieldDefinition> fields,
    @Nullable String where)
    implements StepDefinition {}
