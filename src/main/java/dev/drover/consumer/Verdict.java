package dev.drover.consumer;

import dev.drover.record.Change;
import dev.drover.record.Count;
import dev.drover.record.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of one entry.
 *
 * @param count null if the entry is refused
 * @param gaps notes of what its deletions leave uncovered in a history
 */
record Verdict(Entry entry, @Nullable Count count, List<Change> changes, List<Key> gaps) {
  static Verdict refusal(Entry refused) {
    return new Verdict(refused, null, List.of(), List.of());
  }

  static Verdict of(Entry entry, Count count, List<Change> changes) {
    return new Verdict(entry, count, changes, List.of());
  }

  /** All but the changes themselves. */
  void reportTo(Effects effects) {
    if (count == null) {
      effects.refused(entry);
      return;
    }
    effects.accepted(entry, count);
    gaps.forEach(effects::note);
    for (Change change : changes) {

      if (change.kind() == Change.Kind.DELETE) {
        effects.counted(Count.DELETED, 1);
      }
    }
  }
}
