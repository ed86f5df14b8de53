package dev.drover.consumer.table.merge;

import dev.drover.record.flow.Count;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of one entry.
 *
 * @param count null if the entry is refused
 * @param gaps notes of what its deletions leave uncovered in a history
 * @param displaced how many of its deletions count towards {@code maxDeletes}
 */
public record Verdict(
    Entry entry, @Nullable Count count, List<Change> changes, List<Key> gaps, int displaced) {
  static Verdict refusal(Entry refused) {
    return new Verdict(refused, null, List.of(), List.of(), 0);
  }

  static Verdict of(Entry entry, Count count, List<Change> changes) {
    return new Verdict(entry, count, changes, List.of(), 0);
  }

  /** What it comes to if only these of all changes happened. */
  public Verdict given(Set<Change> happened) {
    return changes.isEmpty() || changes.stream().anyMatch(happened::contains)
        ? this
        : of(entry, Count.IGNORED, List.of());
  }

  /** All but the changes themselves. */
  public void reportTo(Effects effects) {
    if (count == null) {
      effects.refused(entry);
      return;
    }
    effects.accepted(entry, count);
    gaps.forEach(effects::note);
    effects.displaced(displaced);
    for (Change change : changes) {
      if (change.kind() == Change.Kind.DELETE) {
        effects.counted(Count.DELETED, 1);
      }
    }
  }
}
