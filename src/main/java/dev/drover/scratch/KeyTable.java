package dev.drover.scratch;

import dev.drover.record.flow.DataRecord;
import dev.drover.record.row.Key;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.input.UnsynchronizedByteArrayInputStream;

/**
 * A hash table that numbers keys as they come, and keeps the first record of each. Only the keys'
 * bytes are in memory, under the budget for sorting.
 */
public final class KeyTable implements AutoCloseable {
  private static final int LEAST_CAPACITY = 16;

  /** For a key's places in the arrays, and the sorting of them. */
  private static final int BYTES_EACH = 56;

  private final int seed = ThreadLocalRandom.current().nextInt();
  private final SortKey sought = new SortKey();
  private final RecordCodec codec = new RecordCodec();
  private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
  private final DataOutputStream encoder = UnlockedBuffer.over(encoded);
  private final MemoryBudget.Account memory = MemoryBudget.SORTING.account();
  private final MappedBytes records;

  /** Each is a key's hash and its place among the keys, or 0. */
  private long[] slots = {};

  private KeyBytes keys = new KeyBytes();

  /** Where each key's record starts, and then where the last one ends. */
  private long[] starts = {};

  private int size;
  private long weight;
  private boolean isFull;

  /** The scratch closes it. */
  public static KeyTable in(Scratch scratch) {
    return scratch.own(new KeyTable(scratch.own(new MappedBytes(scratch))));
  }

  private KeyTable(MappedBytes records) {
    this.records = records;
    clear();
  }

  /** A new key gets the next number, and this record as its first. */
  public int numberOf(Key key, DataRecord record) {
    sought.set(key);
    int hash = sought.hash(seed);
    int slot = hash & (slots.length - 1);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      int place = (int) slots[slot];
      if ((int) (slots[slot] >> Integer.SIZE) == hash && keys.has(place, sought)) {
        return keys.numberAt(place);
      }
    }
    slots[slot] = (long) hash << Integer.SIZE | keys.add(size, sought);
    // Their array has room for half as many again.
    reserve(BYTES_EACH + 3L * sought.size() / 2);
    keep(record);
    if (++size == starts.length - 1) {
      grow();
    }
    return size - 1;
  }

  private void keep(DataRecord record) {
    encoded.reset();
    try {
      codec.write(encoder, record);
      encoder.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    records.put(starts[size], encoded.toByteArray());
    starts[size + 1] = starts[size] + encoded.size();
  }

  private void grow() {
    starts = Arrays.copyOf(starts, 2 * size + 1);
    long[] old = slots;
    slots = new long[4 * size];
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >> Integer.SIZE) & (slots.length - 1);
        while (slots[slot] != 0) {
          slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
      }
    }
  }

  /** Counts heap that the caller holds for these keys. */
  public void reserve(long bytes) {
    weight += bytes;
    isFull |= !memory.grow(bytes) && weight >= Sorter.LEAST_RUN_BYTES;
  }

  /** Whether it has outgrown the budget, and must be cleared. */
  public boolean isFull() {
    return isFull;
  }

  public int size() {
    return size;
  }

  /** The numbers, in the order of their keys. */
  public Iterator<Integer> inOrder() {
    return Arrays.stream(keys.inOrder(size)).iterator();
  }

  public DataRecord firstOf(int number) {
    byte[] bytes = records.get(starts[number], (int) (starts[number + 1] - starts[number]));
    try {
      return codec.read(
          new DataInputStream(
              UnsynchronizedByteArrayInputStream.builder().setByteArray(bytes).get()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void clear() {
    slots = new long[2 * LEAST_CAPACITY];
    keys = new KeyBytes();
    starts = new long[LEAST_CAPACITY + 1];
    size = 0;
    weight = 0;
    isFull = false;
    memory.empty();
  }

  @Override
  public void close() {
    clear();
  }
}
