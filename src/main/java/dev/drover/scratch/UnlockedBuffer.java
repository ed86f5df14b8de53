package dev.drover.scratch;

import java.io.IOException;
import java.io.OutputStream;

/** {@link java.io.BufferedOutputStream} without its lock, which codecs would take for each byte. */
public final class UnlockedBuffer extends OutputStream {
  private final OutputStream target;
  private final byte[] buffer = new byte[8192];
  private int used;

  public UnlockedBuffer(OutputStream target) {
    this.target = target;
  }

  @Override
  public void write(int value) throws IOException {
    if (used == buffer.length) {
      drain();
    }
    buffer[used++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (length > buffer.length - used) {
      drain();
    }
    if (length > buffer.length) {
      target.write(bytes, offset, length);
    } else {
      System.arraycopy(bytes, offset, buffer, used, length);
      used += length;
    }
  }

  private void drain() throws IOException {
    if (used > 0) {
      target.write(buffer, 0, used);
      used = 0;
    }
  }

  @Override
  public void close() throws IOException {
    try (target) {
      drain();
    }
  }
}
