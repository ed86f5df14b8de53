package dev.drover.repository;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a caller takes an object to be, in the entity tags of {@code If-Match} and {@code
 * If-None-Match}.
 */
public record Precondition(@Nullable String ifMatch, @Nullable String ifNoneMatch) {
  void require(@Nullable StoredObject object) {
    if (ifMatch != null && (object == null || !names(ifMatch, object))) {
      throw new DroverException(
          ErrorCode.VERSION_MISMATCH,
          "The object has changed since it was read. Read it again, and redo the change.");
    }
    if (ifNoneMatch != null && object != null && names(ifNoneMatch, object)) {
      throw new DroverException(
          ErrorCode.VERSION_MISMATCH,
          "There is already an object called " + object.id + ". Choose another identifier.");
    }
  }

  private static boolean names(String tags, StoredObject object) {
    return Arrays.stream(tags.split(","))
        .map(String::strip)
        .anyMatch(tag -> tag.equals("*") || tag.equals(object.entityTag()));
  }
}
