package dev.drover.format.text;

import dev.drover.settings.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * The first pass over the usual file: UTF-8, with short records, and quotes only round whole cells.
 * Such a file is within every limit and has no spaces to drop, so it need not be decoded yet.
 */
final class QuickInspection {
  static final int MOST_RECORD_BYTES = 1 << 15;

  private static final int BUFFER_BYTES = 2 * MOST_RECORD_BYTES;

  private final byte delimiter;
  private final byte quote;
  private final int mostColumns;
  private final int longestRecord;

  /** It starts with the line break before the bytes, and has room to look past their end. */
  private final byte[] buffer = new byte[BUFFER_BYTES + Long.BYTES];

  private long lines;

  /** Takes a delimiter and a quote that are ASCII. */
  QuickInspection(char delimiter, char quote, Limits limits) {
    this.delimiter = (byte) delimiter;
    this.quote = (byte) quote;
    this.mostColumns = limits.columns();
    this.longestRecord = Math.min(limits.cellBytes(), MOST_RECORD_BYTES);
  }

  /** Empty if it is not such a file. */
  Optional<TextFile.Extent> of(InputStream bytes) throws IOException {
    buffer[0] = '\n';
    for (int kept = 1; ; ) {
      int end = kept + bytes.readNBytes(buffer, kept, BUFFER_BYTES - kept);
      boolean isLast = end < BUFFER_BYTES;
      if (isLast && !isLineBreak(buffer[end - 1])) {
        buffer[end++] = '\n';
      }
      int lastBreak = takeRecords(end);
      kept = end - lastBreak;
      if (lastBreak < 0 || kept > longestRecord || (isLast && kept > 1)) {
        return Optional.empty();
      } else if (isLast) {
        return Optional.of(new TextFile.Extent(lines, longestRecord));
      }
      System.arraycopy(buffer, lastBreak, buffer, 0, kept);
    }
  }

  /**
   * Gives the place of the line break that ends the last whole record, or -1 for an unusual one.
   */
  private int takeRecords(int end) {
    int whole = end - 1;
    while (!isLineBreak(buffer[whole])) {
      whole--;
    }
    int lastBreak = 0;
    int breaks = 0;
    boolean isQuoted = false;
    for (int at = ByteSearch.firstSpecial(buffer, 1, whole, quote);
        at <= whole;
        at = ByteSearch.firstSpecial(buffer, at + 1, whole, quote)) {
      byte mark = buffer[at];
      if (mark < 0) {
        at = endOfCharacter(at);
        if (at < 0) {
          return -1;
        }
      } else if (mark == quote) {
        isQuoted = !isQuoted;
        byte outside = buffer[isQuoted ? at - 1 : at + 1];
        if (outside != delimiter && outside != quote && !isLineBreak(outside)) {
          return -1;
        }
      } else if (isLineBreak(mark)) {
        breaks += mark == '\n' && buffer[at - 1] == '\r' ? 0 : 1;
        if (!isQuoted) {
          if (!isWithinLimits(lastBreak + 1, at)) {
            return -1;
          }
          lastBreak = at;
          lines += breaks;
          breaks = 0;
        }
      } else if (mark == 0) {
        return -1;
      }
    }
    return lastBreak;
  }

  /** The place of its last byte, or -1 if it is not well formed by table 3-7 of Unicode. */
  private int endOfCharacter(int at) {
    int first = buffer[at] & 0xFF;
    int second = buffer[at + 1] & 0xFF;
    int last = at + (first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3);
    boolean isValid =
        first >= 0xC2
            && first <= 0xF4
            && second >= (first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80)
            && second <= (first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF);
    for (int next = at + 2; isValid && next <= last; next++) {
      isValid = (buffer[next] & 0xC0) == 0x80;
    }
    return isValid ? last : -1;
  }

  private boolean isWithinLimits(int start, int end) {
    int columns = 1;
    for (int at = start; end - start >= mostColumns && at < end; at++) {
      columns += buffer[at] == delimiter ? 1 : 0;
    }
    return end - start <= longestRecord && columns <= mostColumns;
  }

  private static boolean isLineBreak(byte character) {
    return character == '\n' || character == '\r';
  }
}
