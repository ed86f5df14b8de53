package dev.drover.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.format.RawRow;
import dev.drover.scratch.Cursor;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a file that has passed {@link QuickInspection}, cut from its bytes. They are those
 * that FastCSV gives, which takes about twice as long, since it must have all the text decoded.
 */
final class QuickRows extends Cursor<RawRow> {
  private final InputStream bytes;
  private final byte delimiter;
  private final byte quote;
  private final RowBuilder row = new RowBuilder(false);

  /** A line break follows the bytes, and there is room to look past that. */
  private final byte[] buffer = new byte[8 * QuickInspection.MOST_RECORD_BYTES + 2 * Long.BYTES];

  private boolean hasReadAll;
  private int at;
  private int end;
  private long line = 1;

  QuickRows(InputStream bytes, char delimiter, char quote) {
    this.bytes = bytes;
    this.delimiter = (byte) delimiter;
    this.quote = (byte) quote;
  }

  @Override
  protected @Nullable RawRow fetch() throws IOException {
    if (!hasReadAll && end - at < 2 * QuickInspection.MOST_RECORD_BYTES) {
      refill();
    }
    if (at >= end) {
      return null;
    }
    row.handleBegin(line);
    do {
      row.add(buffer[at] == quote ? quotedCell() : plainCell());
    } while (buffer[at++] == delimiter);
    if (at > end && !hasReadAll) {
      throw new IOException("A record is longer than when the file was checked");
    }
    at += buffer[at - 1] == '\r' && buffer[at] == '\n' ? 1 : 0;
    line++;
    return row.buildRecord();
  }

  private void refill() throws IOException {
    int kept = end - at;
    int room = buffer.length - 2 * Long.BYTES - kept;
    System.arraycopy(buffer, at, buffer, 0, kept);
    int read = bytes.readNBytes(buffer, kept, room);
    hasReadAll = read < room;
    at = 0;
    end = kept + read;
    buffer[end] = '\n';
  }

  private String plainCell() {
    int start = at;
    at = ByteSearch.firstOf(buffer, start, delimiter, (byte) '\n', (byte) '\r');
    return new String(buffer, start, at - start, UTF_8);
  }

  /** It halves the doubled quotes where they lie. */
  private String quotedCell() throws IOException {
    int start = ++at;
    int kept = start;
    for (byte last = 0; buffer[at] != quote || buffer[++at] == quote; at++) {
      if (at >= end) {
        throw new IOException("A quote is not closed, as it was when the file was checked");
      }
      byte next = buffer[at];
      line += next == '\r' || (next == '\n' && last != '\r') ? 1 : 0;
      buffer[kept++] = next;
      last = next;
    }
    return new String(buffer, start, kept - start, UTF_8);
  }

  @Override
  protected void release() throws IOException {
    bytes.close();
  }
}
