package dev.drover.consumer.table.write;

import dev.drover.record.flow.Iterators;
import dev.drover.step.sink.Entry;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The batches that the reading thread has announced, and whose turn is still to come. */
final class ExpectedBatches {
  /**
   * One of them, and whether a transaction starts and ends with it.
   *
   * @param parcel null unless it was likely to go the fast way
   */
  record Batch(
      List<Entry> entries, boolean isFirst, boolean isLast, BulkInserter.@Nullable Parcel parcel) {
    BulkInserter.Parcel packedBy(BulkInserter inserter) {
      return parcel == null ? inserter.pack(entries) : parcel;
    }
  }

  private final @Nullable BulkInserter inserter;
  private final ConcurrentNavigableMap<Long, Batch> byPosition = new ConcurrentSkipListMap<>();

  ExpectedBatches(@Nullable BulkInserter inserter) {
    this.inserter = inserter;
  }

  /** May be called on another thread than the rest. */
  void add(Iterable<Entry> entries, boolean isTransaction) {
    Iterator<List<Entry>> batches = Iterators.batches(entries, Entry::weight).iterator();
    for (boolean isFirst = isTransaction; batches.hasNext(); isFirst = false) {
      List<Entry> batch = batches.next();
      byPosition.put(
          batch.get(0).position(),
          new Batch(
              batch,
              isFirst,
              isTransaction && !batches.hasNext(),
              inserter != null && inserter.isWorthTrying(batch) ? inserter.pack(batch) : null));
    }
  }

  /** Null unless these are the very entries that were expected: a replay may have refused some. */
  @Nullable Batch take(List<Entry> entries) {
    long position = entries.get(0).position();
    Batch expected = byPosition.get(position);
    byPosition.headMap(position, true).clear();
    return expected != null && expected.entries().equals(entries) ? expected : null;
  }

  /** The start of the next transaction, if this batch ends one and that has been read. */
  @Nullable Batch after(Batch batch) {
    return batch.isLast()
        ? byPosition.get(batch.entries().get(batch.entries().size() - 1).position() + 1)
        : null;
  }
}
