package dev.drover.run.errors;

import dev.drover.record.ErrorCode;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Which entries of an error list to give. A null picks all.
 *
 * @param search a part of its row number, code, field, message, file or any of its record's texts
 */
public record ErrorFilter(
    @Nullable ErrorCode code,
    @Nullable String field,
    @Nullable String source,
    @Nullable String step,
    @Nullable String search) {
  public boolean takes(ErrorEntry entry) {
    return (code == null || code == entry.code())
        && fits(field, entry.field())
        && fits(source, entry.source())
        && fits(step, entry.step())
        && (search == null
            || Stream.concat(
                    Stream.<@Nullable String>of(
                        "" + entry.row(),
                        entry.code().name(),
                        entry.field(),
                        entry.value(),
                        entry.message(),
                        entry.file()),
                    entry.record().values().stream())
                .anyMatch(text -> Strings.CI.contains(text, search)));
  }

  private static boolean fits(@Nullable String wanted, @Nullable String id) {
    return wanted == null || wanted.equalsIgnoreCase(id);
  }
}
