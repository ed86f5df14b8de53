package dev.drover.record;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * What a record has been given on its way, newest first, so that a replay can take it the same way
 * again.
 */
public record Trail(String name, long value, @Nullable Trail earlier) {
  /** Names and values in turn, oldest first. */
  public static @Nullable Object[] flatten(@Nullable Trail trail) {
    Deque<Object> parts = new ArrayDeque<>(0);
    for (Trail mark = trail; mark != null; mark = mark.earlier) {
      parts.push(mark.value);
      parts.push(mark.name);
    }
    return parts.toArray();
  }

  public static @Nullable Trail of(@Nullable Object[] flat) {
    Trail trail = null;
    for (int name = 0; name < flat.length; name += 2) {
      trail =
          new Trail(
              (String) requireNonNull(flat[name]), (Long) requireNonNull(flat[name + 1]), trail);
    }
    return trail;
  }
}
