package dev.drover.run;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.JournalShape;
import dev.drover.definition.Binder;
import dev.drover.record.Change;
import dev.drover.repository.Rows;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One change that a run made to one row. */
public record ChangeEntry(
    String object,
    String change,
    Map<String, @Nullable Object> key,
    @Nullable Map<String, @Nullable Object> before,
    @Nullable Map<String, @Nullable Object> after) {
  static ChangeEntry of(JournalShape shape, Change change) {
    Map<String, @Nullable Object> before =
        change.before() == null ? null : Rows.named(shape.fields(), change.before());
    Map<String, @Nullable Object> after =
        change.after() == null ? null : Rows.named(shape.fields(), change.after());
    Map<String, @Nullable Object> key = new LinkedHashMap<>();
    shape.key().forEach(id -> key.put(id, requireNonNull(before == null ? after : before).get(id)));
    return new ChangeEntry(shape.object(), Binder.spell(change.kind()), key, before, after);
  }
}
