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

  /** Lets any iterator be peeked at. */
  public static <T> Cursor<T> over(Iterator<T> items) {
    return new Cursor<>() {
      @Override
      protected @Nullable T fetch() {
        return items.hasNext() ? items.next() : null;
      }

      @Override
      protected void release() {}
    };
  }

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

  /** The next item, which stays the next. */
  public final T peek() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return requireNonNull(ahead);
  }

  @Override
  public final T next() {
    T item = peek();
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
