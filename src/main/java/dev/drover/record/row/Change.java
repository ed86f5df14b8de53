package dev.drover.record.row;

import dev.drover.record.Values;
import org.jspecify.annotations.Nullable;

/**
 * What happened to one row. An insert has no {@code before}, a delete no {@code after}.
 *
 * @param isCopy whether it inserts the second half of a split version, which carries values that no
 *     record gave. The journal does not keep this
 */
@SuppressWarnings("ArrayRecordComponent") // Made for every row, and never compared.
public record Change(
    @Nullable Object @Nullable [] before, @Nullable Object @Nullable [] after, boolean isCopy) {
  public Change(@Nullable Object @Nullable [] before, @Nullable Object @Nullable [] after) {
    this(before, after, false);
  }

  /** In the order in which changes to different rows are least likely to collide. */
  public enum Kind {
    DELETE,
    UPDATE,
    INSERT
  }

  public Kind kind() {
    if (before == null) {
      return Kind.INSERT;
    }
    return after == null ? Kind.DELETE : Kind.UPDATE;
  }

  public long weight() {
    return (before == null ? 0 : Values.weight(before))
        + (after == null ? 0 : Values.weight(after));
  }
}
