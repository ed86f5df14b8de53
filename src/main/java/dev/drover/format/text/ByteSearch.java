package dev.drover.format.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Finds bytes in a buffer, eight at a time. The buffer must have room for seven more after the last
 * that is looked at.
 */
final class ByteSearch {
  private static final VarHandle EIGHT_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
  private static final long TOP_BITS = EACH_BYTE << 7;

  private ByteSearch() {}

  /** The place of the first of three ASCII characters, one of which is sure to come. */
  static int firstOf(byte[] buffer, int from, byte one, byte two, byte three) {
    for (int at = from; ; at += Long.BYTES) {
      long word = (long) EIGHT_BYTES.get(buffer, at);
      long marks =
          (equalTo(one, word) | equalTo(two, word) | equalTo(three, word)) & ~word & TOP_BITS;
      if (marks != 0) {
        return at + Long.numberOfTrailingZeros(marks) / Byte.SIZE;
      }
    }
  }

  /** The place of the next quote, control character or byte outside ASCII; or one past the last. */
  static int firstSpecial(byte[] buffer, int from, int last, byte quote) {
    for (int at = from; at <= last; at += Long.BYTES) {
      long word = (long) EIGHT_BYTES.get(buffer, at);
      long marks = (word | (word - EACH_BYTE * ('\r' + 1)) | equalTo(quote, word)) & TOP_BITS;
      if (marks != 0) {
        return at + Long.numberOfTrailingZeros(marks) / Byte.SIZE;
      }
    }
    return last + 1;
  }

  /** Sets the top bit of the first such byte, and of no ASCII byte before it. */
  private static long equalTo(byte character, long word) {
    return (word ^ (EACH_BYTE * character)) - EACH_BYTE;
  }
}
