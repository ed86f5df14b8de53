package dev.drover.scratch;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The keys of a {@link KeyTable}, one after the other in one array, each behind its number and its
 * length. Finding a key mostly waits for memory, and this way it waits once less.
 */
final class KeyBytes {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final int HEAD_BYTES = 2 * Integer.BYTES;

  /** Fewer keys are sorted by comparing them whole, as are those that are alike for longer. */
  private static final int LEAST_KEYS = 32;

  private static final int MOST_DEPTH = 32;

  private byte[] bytes = new byte[1024];

  /** No key is at place 0. */
  private int end = 1;

  /** Gives its place. */
  int add(int number, SortKey key) {
    int place = end;
    end += HEAD_BYTES + key.size();
    if (end > bytes.length) {
      bytes = Arrays.copyOf(bytes, end + end / 2);
    }
    INT.set(bytes, place, number);
    INT.set(bytes, place + Integer.BYTES, key.size());
    key.copyTo(bytes, place + HEAD_BYTES);
    return place;
  }

  int numberAt(int place) {
    return (int) INT.get(bytes, place);
  }

  boolean has(int place, SortKey key) {
    return key.isIn(bytes, place + HEAD_BYTES, endOf(place));
  }

  private int endOf(int place) {
    return place + HEAD_BYTES + (int) INT.get(bytes, place + Integer.BYTES);
  }

  /** The numbers of all the keys, in their order. */
  int[] inOrder(int count) {
    long[] places = new long[count];
    for (int next = 0, place = 1; next < count; place = endOf(place)) {
      places[next++] = place;
    }
    sort(places, 0, count, 0);
    return Arrays.stream(places).mapToInt(place -> numberAt((int) place)).toArray();
  }

  /** Of keys that are alike up to that depth: by their next four bytes, put above their places. */
  private void sort(long[] places, int from, int to, int depth) {
    if (to - from < LEAST_KEYS || depth > MOST_DEPTH) {
      long[] sorted =
          Arrays.stream(places, from, to)
              .mapToObj(place -> (int) place)
              .sorted(
                  (one, other) ->
                      Arrays.compareUnsigned(
                          bytes,
                          one + HEAD_BYTES,
                          endOf(one),
                          bytes,
                          other + HEAD_BYTES,
                          endOf(other)))
              .mapToLong(place -> place)
              .toArray();
      System.arraycopy(sorted, 0, places, from, sorted.length);
      return;
    }
    for (int at = from; at < to; at++) {
      int place = (int) places[at];
      places[at] = (fourBytes(place, depth) << Integer.SIZE | place) ^ Long.MIN_VALUE;
    }
    Arrays.sort(places, from, to);
    for (int start = from, next = from + 1; start < to; start = next++) {
      while (next < to && places[next] >> Integer.SIZE == places[start] >> Integer.SIZE) {
        next++;
      }
      if (next - start > 1) {
        sort(places, start, next, depth + Integer.BYTES);
      }
    }
  }

  /** With zeros past the key's end. */
  private long fourBytes(int place, int depth) {
    long four = 0;
    int last = endOf(place);
    for (int step = 0, at = place + HEAD_BYTES + depth; step < Integer.BYTES; step++, at++) {
      four = four << Byte.SIZE | (at < last ? bytes[at] & 0xFF : 0);
    }
    return four;
  }
}
