package dev.drover.consumer.table.write;

import dev.drover.consumer.table.merge.Verdict;
import dev.drover.record.flow.Count;
import dev.drover.record.row.Key;
import dev.drover.step.sink.TableLoad;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What a careful batch has done, as far as it bears on the next. */
public final class WrittenBatch {
  private final List<Key> changedKeys = new ArrayList<>();
  private boolean hasCascaded;
  private boolean sawKnownKeys;

  void add(Verdict verdict, TableLoad load) {
    sawKnownKeys |= verdict.count() != null && verdict.count() != Count.INSERTED;
    if (!verdict.changes().isEmpty()) {
      changedKeys.add(load.keyOf(verdict.entry().values()));
    }
  }

  void addCascades(Set<String> tables) {
    hasCascaded |= !tables.isEmpty();
  }

  List<Key> changedKeys() {
    return changedKeys;
  }

  /** Whether a foreign key has passed a change on to other rows. */
  boolean hasCascaded() {
    return hasCascaded;
  }

  boolean sawKnownKeys() {
    return sawKnownKeys;
  }
}
