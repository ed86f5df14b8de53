package dev.drover.sql.rows;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.DiskMap;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.scratch.ValueCodec;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a dry run has done to one table: the stored rows that it hides, and the rows that it adds.
 * It is on disk.
 */
public final class Overlay {
  private static final Object[] GONE = {};

  private final DiskMap map;
  private final TypedDiskMap<Long> hidden;

  /** Added rows, by slot. An update keeps its row's slot. */
  private final TypedDiskMap<@Nullable Object[]> slots;

  /** By digest, a stack of the slots that hold such a row. */
  private final TypedDiskMap<Long> slotsOfRow;

  private final TypedDiskMap<Long> index;

  /**
   * Kept in the map, so that a rollback takes them back too: the number of slots, which indexes are
   * built, and scans' tallies.
   */
  private final TypedDiskMap<Long> state;

  private final Set<List<Integer>> indexes = new HashSet<>();
  private long scans;
  private int width;

  private final TypedDiskMap<Key> listDates;

  public Overlay(DiskMap map) {
    this.map = map;
    hidden = map.typed(Codecs.NUMBER);
    slots = map.typed(ValueCodec.PLAIN);
    slotsOfRow = map.typed(Codecs.NUMBER);
    index = map.typed(Codecs.NUMBER);
    state = map.typed(Codecs.NUMBER);
    listDates = map.typed(Codecs.KEY);
  }

  ListDateStore over(ListDateStore real) {
    return new OverlaidListDates(real, listDates);
  }

  public long mark() {
    return map.mark();
  }

  public void rollBackTo(long mark) {
    map.rollBackTo(mark);
  }

  void apply(Change change) {
    @Nullable Object[] before = change.before();
    @Nullable Object[] after = change.after();
    Long own = before == null ? null : takeSlot(digest(before));
    if (before != null && own == null) {
      increment(hidden, digest(before));
    }
    if (after == null) {
      Optional.ofNullable(own).ifPresent(slot -> slots.put(Key.of(slot), GONE));
      return;
    }
    long slot = own == null ? increment(state, Key.EMPTY) : own;
    slots.put(Key.of(slot), after);
    Key digest = digest(after);
    slotsOfRow.put(digest.plus(increment(slotsOfRow, digest)), slot);
    for (List<Integer> positions : indexes) {
      if (state.has(Key.of(positions.toString()))
          && (own == null
              || !Key.of(requireNonNull(before), positions).equals(Key.of(after, positions)))) {
        enter(positions, after, slot);
      }
    }
  }

  private @Nullable Long takeSlot(Key digest) {
    long height = count(slotsOfRow, digest);
    if (height > 0) {
      slotsOfRow.put(digest, height - 1);
    }
    return height == 0 ? null : slotsOfRow.get(digest.plus(height - 1));
  }

  /**
   * For one reading of stored rows. Only a table without a key can have equal ones, of which just
   * some are hidden.
   */
  Predicate<@Nullable Object[]> shows(boolean mayRepeat) {
    long scan = scans++;
    return row -> {
      Key digest = digest(row);
      long times = count(hidden, digest);
      return times == 0 || (mayRepeat && increment(state, digest.plus(scan)) >= times);
    };
  }

  List<@Nullable Object[]> added(List<Integer> positions, Key values) {
    if (!state.has(Key.of(positions.toString()))) {
      indexes.add(positions);
      state.put(Key.of(positions.toString()), 1L);
      forEachAdded((row, slot) -> enter(positions, row, slot));
    }
    Set<Long> candidates = new LinkedHashSet<>();
    index.list(values.plus(positions.toString())).forEach(candidates::add);
    return candidates.stream()
        .map(slot -> rowIn(slot))
        .filter(row -> row.length > 0 && Key.of(row, positions).equals(values))
        .toList();
  }

  void forEachAdded(ObjLongConsumer<@Nullable Object[]> taker) {
    for (long slot = 0, end = count(state, Key.EMPTY); slot < end; slot++) {
      @Nullable Object[] row = rowIn(slot);
      if (row.length > 0) {
        taker.accept(row, slot);
      }
    }
  }

  /** The table may have gained columns since a row was added. */
  void widenTo(int columns) {
    width = Math.max(width, columns);
  }

  private @Nullable Object[] rowIn(long slot) {
    @Nullable Object[] row = requireNonNull(slots.get(Key.of(slot)));
    return row.length == 0 || row.length >= width ? row : Arrays.copyOf(row, width);
  }

  private void enter(List<Integer> positions, @Nullable Object[] row, long slot) {
    index.append(Key.of(row, positions).plus(positions.toString()), slot);
  }

  /** The same after the table has gained columns. */
  private static Key digest(@Nullable Object[] row) {
    int filled = row.length;
    while (filled > 0 && row[filled - 1] == null) {
      filled--;
    }
    long[] halves =
        org.apache.commons.codec.digest.MurmurHash3.hash128x64(
            ValueCodec.PLAIN.encode(Arrays.copyOf(row, filled)));
    return Key.of(halves[0]).plus(halves[1]);
  }

  private static long count(TypedDiskMap<Long> entries, Key key) {
    return requireNonNullElse(entries.get(key), 0L);
  }

  /** Gives the count before. */
  private static long increment(TypedDiskMap<Long> entries, Key key) {
    long before = count(entries, key);
    entries.put(key, before + 1);
    return before;
  }
}
