package dev.drover.definition;

import org.jspecify.annotations.Nullable;

/** The keys that every object has. */
public record Heading(
    String kind,
    String id,
    @Nullable String name,
    @Nullable String note,
    @Nullable String folder) {}
