package dev.drover.scratch;

import dev.drover.record.Values;
import dev.drover.record.row.Key;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Arrays;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Writes keys as bytes that compare as their values do under {@link ValueOrder}, with nulls first.
 * The numbers at one place must be all integers or all plain reals.
 */
final class SortKey {
  private static final int NULL = 0;
  private static final int NUMBER = 1;
  private static final int MOMENT = 2;
  private static final int TEXT = 3;

  private byte[] bytes = new byte[64];
  private int size;

  /** Replaces the one before. */
  void set(Key key) {
    size = 0;
    for (Object value : key.values()) {
      if (value == null) {
        put(NULL);
      } else if (value instanceof String text) {
        put(TEXT);
        putText(text);
      } else if (value instanceof Long number) {
        put(NUMBER);
        putLong(number);
      } else if (value instanceof Temporal) {
        LocalDateTime moment = Values.moment(value);
        put(MOMENT);
        putLong(moment.toEpochSecond(ZoneOffset.UTC));
        putLong(moment.get(ChronoField.NANO_OF_SECOND));
      } else {
        put(NUMBER);
        putReal(Values.decimal(value));
      }
    }
  }

  int hash(int seed) {
    return MurmurHash3.hash32x86(bytes, 0, size, seed);
  }

  boolean isIn(byte[] other, int from, int to) {
    return Arrays.equals(bytes, 0, size, other, from, to);
  }

  int size() {
    return size;
  }

  void copyTo(byte[] other, int at) {
    System.arraycopy(bytes, 0, other, at, size);
  }

  /** By code point. No character starts with the 0 that ends it. */
  private void putText(String text) {
    for (int at = 0; at < text.length(); at++) {
      int character = text.codePointAt(at);
      if (character < 0x80) {
        put(character + 1);
      } else {
        put(0x81 + (character >> 16));
        put(character >> 8);
        put(character);
        at += Character.charCount(character) - 1;
      }
    }
    put(0);
  }

  /** Its sign, its magnitude and its digits. Below zero, the larger comes first. */
  private void putReal(BigDecimal number) {
    put(number.signum() + 1);
    int start = size;
    putLong((long) number.precision() - number.scale());
    putText(number.unscaledValue().abs().toString());
    for (int at = start; number.signum() < 0 && at < size; at++) {
      bytes[at] = (byte) ~bytes[at];
    }
  }

  private void putLong(long number) {
    for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      put((int) ((number ^ Long.MIN_VALUE) >>> shift));
    }
  }

  private void put(int next) {
    if (size == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * size);
    }
    bytes[size++] = (byte) next;
  }
}
