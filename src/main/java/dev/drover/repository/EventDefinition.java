package dev.drover.repository;

import dev.drover.definition.Heading;
import dev.drover.definition.Inline;

/** A named event, which tasks raise and wait for. */
public record EventDefinition(@Inline Heading heading) {}
