package dev.drover.scratch;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;
import org.apache.commons.io.output.DeferredFileOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A list that is written once, read in order, and moves to disk when it outgrows a small buffer.
 */
public final class Spool<T> implements Iterable<T>, AutoCloseable {
  static final int SMALL_BUFFER = 128 << 10;

  private final int mostInMemory;

  private final Codec<T> codec;
  private final Scratch scratch;
  private final List<Cursor<T>> readers = new ArrayList<>();
  private @Nullable DeferredFileOutputStream store;
  private @Nullable DataOutputStream out;
  private final MemoryBudget.Account memory;
  private long size;

  Spool(Codec<T> codec, Scratch scratch, int mostInMemory) {
    this.mostInMemory = mostInMemory;
    this.codec = codec;
    this.scratch = scratch;
    this.memory = scratch.account();
  }

  public void add(T item) {
    try {
      if (out == null) {
        if (store != null) {
          throw new IllegalStateException("A spool is written before it is read");
        }
        store =
            DeferredFileOutputStream.builder()
                .setThreshold(mostInMemory > 1 && memory.grow(mostInMemory) ? mostInMemory : 1)
                .setOutputFile(scratch.newFile())
                .get();
        out = UnlockedBuffer.over(store);
      }
      codec.write(out, item);
      size++;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long size() {
    return size;
  }

  /** Ends the writing, and closes its file. */
  public void seal() {
    try {
      if (out != null) {
        out.close();
        out = null;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends the writing. It can be read any number of times. */
  @Override
  public Cursor<T> iterator() {
    try {
      InputStream bytes = InputStream.nullInputStream();
      seal();
      if (store != null) {
        bytes =
            new UnsynchronizedBufferedInputStream.Builder()
                .setInputStream(store.toInputStream())
                .get();
      }
      DataInputStream in = new DataInputStream(bytes);
      Cursor<T> reader =
          new Cursor<>() {
            private long left = size;

            @Override
            protected @Nullable T fetch() throws IOException {
              return left-- > 0 ? codec.read(in) : null;
            }

            @Override
            protected void release() throws IOException {
              in.close();
            }
          };
      readers.removeIf(Cursor::isClosed);
      readers.add(reader);
      return reader;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes it empty, and ready to be written again. */
  public void clear() {
    readers.forEach(Cursor::close);
    readers.clear();
    try {
      if (store != null) {
        store.close();
        if (!store.isInMemory()) {
          Files.deleteIfExists(store.getPath());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    store = null;
    out = null;
    size = 0;
    memory.empty();
  }

  @Override
  public void close() {
    clear();
  }
}
