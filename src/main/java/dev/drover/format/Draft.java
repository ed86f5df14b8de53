package dev.drover.format;

import dev.drover.record.Field;
import dev.drover.record.Fields;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A file that is about to be written.
 *
 * @param current the bytes that it has now, if any
 */
public record Draft(
    String name, @Nullable Path current, boolean appends, Fields fields, Consumer<String> warn) {
  List<String> header() {
    return fields.list().stream().map(Field::name).toList();
  }

  void warnOfOtherHeader() {
    warn.accept(
        "The header of %s is not %s, so the added records may stand under the wrong names."
            .formatted(name, String.join(", ", header())));
  }
}
