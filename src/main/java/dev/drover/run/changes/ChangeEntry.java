package dev.drover.run.changes;

import static java.util.Objects.requireNonNull;

import dev.drover.definition.Binder;
import dev.drover.record.Values;
import dev.drover.record.row.Change;
import dev.drover.repository.Rows;
import dev.drover.step.sink.JournalShape;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** One change that a run made to one row. */
@Schema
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

  /** For a row that has changed since, of which the journal has only the key. */
  static ChangeEntry ofOutline(JournalShape shape, Change outline) {
    Map<String, @Nullable Object> key =
        Rows.named(
            shape.rowKey(), Arrays.copyOf(requireNonNull(outline.after()), shape.rowKey().size()));
    return new ChangeEntry(shape.object(), Binder.spell(Change.Kind.INSERT), key, null, key);
  }

  /** The row before and after, as far as there was one. */
  Stream<Map<String, @Nullable Object>> rows() {
    return Stream.of(before, after).filter(Objects::nonNull);
  }

  long weight() {
    return rows().mapToLong(row -> Values.weight(row.values().toArray())).sum();
  }
}
