package dev.drover.record.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.record.Values;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Rows as lines of MariaDB's {@code LOAD DATA} and PostgreSQL's {@code COPY}. The journal stores
 * checksums of these, so the form never changes.
 */
public final class RowLine {
  private static final int LONG_DIGITS = 18;

  /** With more, a small number may be written with an exponent. */
  private static final int PLAIN_DECIMALS = 6;

  private final int[] positions;
  private final CRC32C checksum = new CRC32C();
  private byte[] bytes;
  private int size;

  public RowLine(List<Integer> positions, int expectedRows) {
    this.positions = positions.stream().mapToInt(position -> position).toArray();
    this.bytes = new byte[12 * this.positions.length * expectedRows];
  }

  /** Gives the checksum of its line. */
  public int add(@Nullable Object[] row) {
    int start = size;
    for (int position : positions) {
      putValue(row[position]);
      put('\t');
    }
    bytes[size - 1] = '\n';
    checksum.reset();
    checksum.update(bytes, start, size - start);
    return (int) checksum.getValue();
  }

  /** All the lines so far. */
  public ByteBuffer lines() {
    return ByteBuffer.wrap(bytes, 0, size);
  }

  private void putValue(@Nullable Object value) {
    if (value instanceof String text) {
      putText(text);
    } else if (value instanceof Long number && number != Long.MIN_VALUE) {
      putNumber(number, 0);
    } else if (value instanceof BigDecimal number
        && number.scale() >= 0
        && number.scale() <= PLAIN_DECIMALS
        && number.precision() <= LONG_DIGITS) {
      putNumber(number.scaleByPowerOfTen(number.scale()).longValue(), number.scale());
    } else if (value instanceof LocalDate day && day.getYear() >= 1000 && day.getYear() <= 9999) {
      putNumber(day.getYear(), 0);
      putDatePart(day.getMonthValue());
      putDatePart(day.getDayOfMonth());
    } else if (value instanceof Boolean truth) {
      put(truth ? '1' : '0');
    } else if (value instanceof LocalDateTime) {
      putText(Values.text(value).replace('T', ' '));
    } else if (value == null) {
      put('\\');
      put('N');
    } else {
      putText(value.toString());
    }
  }

  private void putText(String text) {
    byte[] plain = text.getBytes(UTF_8);
    makeRoom(plain.length);
    int end = size;
    for (int at = 0; at < plain.length; at++) {
      byte next = plain[at];
      if (next == '\\' || next == '\t' || next == '\n') {
        size = end;
        makeRoom(plain.length - at + 1);
        bytes[end++] = '\\';
        next = (byte) (next == '\t' ? 't' : next == '\n' ? 'n' : next);
      }
      bytes[end++] = next;
    }
    size = end;
  }

  private void putNumber(long unscaled, int decimals) {
    if (unscaled < 0) {
      put('-');
    }
    long rest = Math.abs(unscaled);
    int digits = 1;
    for (long bound = 10; digits <= LONG_DIGITS && rest >= bound; bound *= 10) {
      digits++;
    }
    int length = Math.max(digits, decimals + 1) + (decimals > 0 ? 1 : 0);
    makeRoom(length);
    int point = decimals > 0 ? size + length - decimals - 1 : -1;
    for (int at = size + length - 1; at >= size; at--) {
      if (at == point) {
        bytes[at] = '.';
      } else {
        bytes[at] = (byte) ('0' + rest % 10);
        rest /= 10;
      }
    }
    size += length;
  }

  private void putDatePart(int part) {
    put('-');
    put('0' + part / 10);
    put('0' + part % 10);
  }

  private void put(int character) {
    makeRoom(1);
    bytes[size++] = (byte) character;
  }

  private void makeRoom(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, size + more + bytes.length / 2 + 16);
    }
  }
}
