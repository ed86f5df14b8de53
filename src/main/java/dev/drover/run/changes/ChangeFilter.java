package dev.drover.run.changes;

import dev.drover.definition.Binder;
import dev.drover.record.Values;
import dev.drover.record.row.Change;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Which of a run's changes to give. A null picks all.
 *
 * @param search a part of its object's identifier, or of any value before or after
 */
public record ChangeFilter(Change.@Nullable Kind kind, @Nullable String search) {
  boolean takes(ChangeEntry entry) {
    return (kind == null || Binder.spell(kind).equals(entry.change()))
        && (search == null
            || Strings.CI.contains(entry.object(), search)
            || entry
                .rows()
                .flatMap(row -> row.values().stream())
                .anyMatch(value -> Strings.CI.contains(Values.textOrNull(value), search)));
  }

  boolean takesInserts() {
    return kind == null || kind == Change.Kind.INSERT;
  }
}
