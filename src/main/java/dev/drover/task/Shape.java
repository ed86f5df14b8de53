package dev.drover.task;

import dev.drover.record.Field;
import dev.drover.record.Fields;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an output's fields.
 *
 * @param ask null once all the fields are known. Until then any other name may be a file's column,
 *     and is passed up to the providers so that they know what their headers should name
 * @param lostRecords whether records have been taken out on the way here for being bad
 * @param takenAs hears which field an untyped field is linked to further on, so that a step on the
 *     way compares it as that
 */
record Shape(
    Fields fields,
    @Nullable Consumer<String> ask,
    BooleanSupplier lostRecords,
    BiConsumer<String, Field> takenAs) {
  /** For an output that has a problem of its own, so that it causes no more downstream. */
  static final Shape UNKNOWN = new Shape(new Fields(List.of()), id -> {}, () -> false);

  Shape(Fields fields, @Nullable Consumer<String> ask, BooleanSupplier lostRecords) {
    this(fields, ask, lostRecords, (id, field) -> {});
  }

  boolean isOpen() {
    return ask != null;
  }

  /** Whether there is, or may turn out to be, such a field. */
  boolean offers(String id) {
    if (ask != null && !fields.has(id)) {
      ask.accept(id);
    }
    return ask != null || fields.has(id);
  }
}
