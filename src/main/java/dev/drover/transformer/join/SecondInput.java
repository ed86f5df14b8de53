package dev.drover.transformer.join;

import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.DiskMap;
import dev.drover.scratch.RecordCodec;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Sorter;
import dev.drover.scratch.TypedDiskMap;
import java.util.Comparator;
import java.util.Iterator;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Records of a join's second input, on disk, by key and period. */
final class SecondInput {
  /** In the order in which they came. They can be read until the next search. */
  record Found(long size, LongFunction<DataRecord> items) {
    static final Found NONE =
        new Found(
            0,
            index -> {
              throw new IndexOutOfBoundsException(index);
            });

    DataRecord item(long index) {
      return items.apply(index);
    }
  }

  private final Scratch scratch;
  private final Runnable stopCheck;
  private final TypedDiskMap<DataRecord> records;
  private final @Nullable PeriodIndex periods;
  private final DiskMap lastSearch;
  private final long noSearch;
  private final TypedDiskMap<Long> numbersFound;

  SecondInput(boolean hasPeriods, Scratch scratch, Runnable stopCheck) {
    this.scratch = scratch;
    this.stopCheck = stopCheck;
    this.records = scratch.map().typed(new RecordCodec());
    this.periods = hasPeriods ? new PeriodIndex(scratch, stopCheck) : null;
    this.lastSearch = scratch.map();
    this.noSearch = lastSearch.mark();
    this.numbersFound = lastSearch.typed(Codecs.NUMBER);
  }

  void add(Key key, Period period, DataRecord record) {
    if (periods != null) {
      periods.add(key, period, records.size(key));
    }
    records.append(key, record);
  }

  /** Ends the adding. */
  void seal() {
    if (periods != null) {
      periods.seal();
    }
  }

  boolean has(Key key) {
    return records.size(key) > 0;
  }

  /**
   * Those of the key whose period holds the moment, if they have periods.
   *
   * @param enough a search by period ends when it has that many
   */
  Found find(Key key, @Nullable Object moment, long enough) {
    if (periods == null) {
      return new Found(records.size(key), index -> records.item(key, index));
    } else if (moment == null) {
      return Found.NONE;
    }
    Iterator<Long> numbers = Iterators.limit(periods.holding(key, Period.micros(moment)), enough);
    if (!numbers.hasNext()) {
      return Found.NONE;
    }
    long first = numbers.next();
    if (!numbers.hasNext()) {
      return new Found(1, index -> records.item(key, first));
    }
    lastSearch.rollBackTo(noSearch);
    try (Scratch own = scratch.child()) {
      Sorter<Long> sorter =
          Sorter.in(own, Codecs.NUMBER, Comparator.naturalOrder(), number -> 32, stopCheck);
      sorter.add(first);
      numbers.forEachRemaining(sorter::add);
      sorter.sorted().forEachRemaining(number -> numbersFound.append(Key.EMPTY, number));
    }
    return new Found(
        numbersFound.size(Key.EMPTY),
        index -> records.item(key, numbersFound.item(Key.EMPTY, index)));
  }
}
