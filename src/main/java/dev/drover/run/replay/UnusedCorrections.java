package dev.drover.run.replay;

import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.record.flow.Origin;
import dev.drover.record.row.Key;
import dev.drover.run.errors.ErrorEntry;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.DiskMap;
import dev.drover.scratch.TypedDiskMap;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;

/** Finds a corrected cell that none of the consumers that skipped its record would get. */
final class UnusedCorrections {
  private final TypedDiskMap<Long> used;

  /** Under the empty key, each as its cell and then the place for a message. */
  private final TypedDiskMap<Key> inDoubt;

  UnusedCorrections(DiskMap map) {
    this.used = map.typed(Codecs.NUMBER);
    this.inDoubt = map.typed(Codecs.KEY);
  }

  /** Takes a correction as a field and its value. */
  void note(ErrorEntry entry, Origin origin, Key correction, Set<String> fieldsThatMatter) {
    if (origin.isShortened()) {
      throw Corrections.refusal(origin.describe(), SkippedRecords.SHORTENED);
    }
    String field = String.valueOf(correction.values()[0]);
    Key cell = Corrections.addressOf(entry).plus(field);
    // All the cells of a malformed record are put in their places, whether needed or not.
    if (fieldsThatMatter.contains(field)
        || entry.code() == ErrorCode.MALFORMED_RECORD
        || Corrections.isBlamed(entry, field)
        || Objects.equals(entry.record().get(field), Values.textOrNull(correction.values()[1]))) {
      used.put(cell, 0L);
    } else {
      inDoubt.append(Key.EMPTY, cell.plus(origin.describe()));
    }
  }

  void refuseAny() {
    for (Key doubt : inDoubt.list(Key.EMPTY)) {
      int last = doubt.values().length - 1;
      if (!used.has(new Key(Arrays.copyOf(doubt.values(), last)))) {
        throw Corrections.refusal(
            String.valueOf(doubt.values()[last]),
            "The steps that would load this record do not use %s, so its correction would be lost. Take that correction out."
                .formatted(doubt.values()[last - 1]));
      }
    }
  }
}
