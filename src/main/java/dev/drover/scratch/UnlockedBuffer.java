package dev.drover.scratch;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** {@link java.io.BufferedOutputStream} without its lock, which codecs would take for each byte. */
public final class UnlockedBuffer extends OutputStream {
  private final OutputStream target;
  private final byte[] buffer = new byte[8192];
  private int used;

  private UnlockedBuffer(OutputStream target) {
    this.target = target;
  }

  /** A data stream takes a lock of its own too. */
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // One thread writes it.
  public static DataOutputStream over(OutputStream target) {
    UnlockedBuffer buffer = new UnlockedBuffer(target);
    return new DataOutputStream(buffer) {
      @Override
      public void write(int value) throws IOException {
        buffer.write(value);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        buffer.write(bytes, offset, length);
      }
    };
  }

  @Override
  public void write(int value) throws IOException {
    if (used == buffer.length) {
      flush();
    }
    buffer[used++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    // Never straight through: a file's stream keeps the last array that it was given alive.
    for (int done = 0; done < length; ) {
      if (used == buffer.length) {
        flush();
      }
      int count = Math.min(length - done, buffer.length - used);
      System.arraycopy(bytes, offset + done, buffer, used, count);
      used += count;
      done += count;
    }
  }

  @Override
  public void flush() throws IOException {
    if (used > 0) {
      target.write(buffer, 0, used);
      used = 0;
    }
  }

  @Override
  public void close() throws IOException {
    try (target) {
      flush();
    }
  }
}
