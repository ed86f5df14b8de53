package dev.drover.record;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file or table that a provider reads, and the identifiers of the columns taken from it. */
public record Source(String step, @Nullable String file, List<String> columnIds) {}
