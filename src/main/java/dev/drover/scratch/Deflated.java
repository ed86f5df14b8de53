package dev.drover.scratch;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;

/**
 * A list as compressed bytes. They pass through buffers outside the heap: while zlib works on an
 * array, Java 17 cannot collect garbage, and gives other threads an OutOfMemoryError though most of
 * the heap is free.
 */
public final class Deflated {
  private static final int BUFFER_BYTES = 8192;

  private static final class Buffers {
    final ByteBuffer plain = ByteBuffer.allocateDirect(BUFFER_BYTES);
    final ByteBuffer packed = ByteBuffer.allocateDirect(BUFFER_BYTES);
    final byte[] transfer = new byte[BUFFER_BYTES];
  }

  private static final ThreadLocal<Buffers> BUFFERS = ThreadLocal.withInitial(Buffers::new);

  private Deflated() {}

  public static <T> void write(List<T> items, Codec<T> codec, OutputStream bytes) {
    try (DataOutputStream out = UnlockedBuffer.over(new Packer(bytes))) {
      ValueCodec.writeNumber(out, items.size());
      for (T item : items) {
        codec.write(out, item);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static <T> List<T> read(InputStream bytes, Codec<T> codec) {
    try (DataInputStream in =
        new DataInputStream(
            new UnsynchronizedBufferedInputStream.Builder()
                .setInputStream(new Unpacker(bytes))
                .get())) {
      List<T> items = new ArrayList<>();
      for (long left = ValueCodec.readNumber(in); left > 0; left--) {
        items.add(codec.read(in));
      }
      return items;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Packer extends OutputStream {
    private final Buffers buffers = BUFFERS.get();
    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    private final OutputStream target;

    Packer(OutputStream target) {
      this.target = target;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      for (int done = 0; done < length; done += BUFFER_BYTES) {
        deflater.setInput(
            buffers
                .plain
                .clear()
                .put(bytes, offset + done, Math.min(BUFFER_BYTES, length - done))
                .flip());
        while (!deflater.needsInput()) {
          pack();
        }
      }
    }

    private void pack() throws IOException {
      int count = deflater.deflate(buffers.packed.clear());
      buffers.packed.get(0, buffers.transfer, 0, count);
      target.write(buffers.transfer, 0, count);
    }

    @Override
    public void close() throws IOException {
      try (target) {
        deflater.finish();
        while (!deflater.finished()) {
          pack();
        }
      } finally {
        deflater.end();
      }
    }
  }

  private static final class Unpacker extends InputStream {
    private final Buffers buffers = BUFFERS.get();
    private final Inflater inflater = new Inflater();
    private final InputStream source;

    Unpacker(InputStream source) {
      this.source = source;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      try {
        while (length > 0 && !inflater.finished()) {
          int count = inflater.inflate(buffers.plain.clear().limit(Math.min(BUFFER_BYTES, length)));
          if (count > 0) {
            buffers.plain.get(0, bytes, offset, count);
            return count;
          } else if (inflater.needsDictionary()) {
            throw new IOException("Compressed bytes are damaged");
          } else if (inflater.needsInput() && !inflater.finished()) {
            refill();
          }
        }
        return length == 0 ? 0 : -1;
      } catch (DataFormatException e) {
        throw new IOException(e);
      }
    }

    private void refill() throws IOException {
      int count = source.read(buffers.transfer);
      if (count < 0) {
        throw new EOFException("Compressed bytes end early");
      }
      inflater.setInput(buffers.packed.clear().put(buffers.transfer, 0, count).flip());
    }

    @Override
    public void close() throws IOException {
      inflater.end();
      source.close();
    }
  }
}
