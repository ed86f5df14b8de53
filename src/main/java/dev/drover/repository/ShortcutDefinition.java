package dev.drover.repository;

import dev.drover.definition.Heading;
import dev.drover.definition.Inline;
import org.jspecify.annotations.Nullable;

/** Another name for a table, dictionary or document, here or behind a link. */
public record ShortcutDefinition(@Inline Heading heading, String target, @Nullable String link) {}
