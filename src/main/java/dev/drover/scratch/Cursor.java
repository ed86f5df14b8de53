package dev.drover.scratch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** An iterator that holds a file open until it is closed. */
public abstract class Cursor<T> implements Iterator<T>, AutoCloseable {
  private @Nullable T ahead;
  private boolean ended;

  /** The next item, or null at the end. */
  protected abstract @Nullable T fetch() throws IOException;

  protected abstract void release() throws IOException;

  @Override
  public final boolean hasNext() {
    if (ahead == null && !ended) {
      try {
        ahead = fetch();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      if (ahead == null) {
        close();
      }
    }
    return ahead != null;
  }

  @Override
  public final T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    T item = requireNonNull(ahead);
    ahead = null;
    return item;
  }

  @Override
  public final void close() {
    try {
      if (!ended) {
        ended = true;
        release();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isClosed() {
    return ended;
  }
}
