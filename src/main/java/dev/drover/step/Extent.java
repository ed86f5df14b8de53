package dev.drover.step;

import dev.drover.definition.Default;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run's incremental providers read, if not from their positions. */
public record Extent(@Default("false") boolean full, @Nullable Window window) {
  public static final Extent USUAL = new Extent(false, null);

  /** A range of the incremental field. It includes its start and excludes its end. */
  public record Window(@Nullable String from, @Nullable String before) {}

  /** Refuses what no provider could read. */
  public void check() {
    if (window == null) {
      return;
    }
    List<Object> bounds =
        Stream.of(window.from(), window.before())
            .filter(Objects::nonNull)
            .map(text -> Positions.parse(text, "window"))
            .toList();
    if (full
        || bounds.isEmpty()
        || (bounds.size() == 2 && !Positions.precedes(bounds.get(0), bounds.get(1)))) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          full
              ? "Give full or window, not both."
              : "A window has from, before or both, and from comes first.");
    }
  }
}
