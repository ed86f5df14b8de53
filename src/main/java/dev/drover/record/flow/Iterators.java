package dev.drover.record.flow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Lazy iterators. Streams will not do: their {@code flatMap} buffers when read as an iterator. */
public final class Iterators {
  private Iterators() {}

  public static <A, B> Iterator<B> map(Iterator<A> items, Function<A, B> change) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return items.hasNext();
      }

      @Override
      public B next() {
        return change.apply(items.next());
      }
    };
  }

  /** An item is expanded only when everything from the one before it has been taken. */
  public static <A, B> Iterator<B> flatten(Iterator<A> items, Function<A, Iterator<B>> expand) {
    return new Iterator<>() {
      private Iterator<B> current = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        while (!current.hasNext() && items.hasNext()) {
          // Lets go of the last item before the next is made.
          current = Collections.emptyIterator();
          current = expand.apply(items.next());
        }
        return current.hasNext();
      }

      @Override
      public B next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return current.next();
      }
    };
  }

  /** Lists bounded, as chunks are, in count and bytes. */
  public static <T> Iterable<List<T>> batches(Iterable<T> all, ToLongFunction<T> weigher) {
    return () -> {
      Iterator<T> items = all.iterator();
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return items.hasNext();
        }

        @Override
        public List<T> next() {
          return takeBatch(items, weigher);
        }
      };
    };
  }

  static <T> List<T> takeBatch(Iterator<T> items, ToLongFunction<T> weigher) {
    List<T> taken = new ArrayList<>();
    long bytes = 0;
    while (taken.size() < Chunk.MOST_RECORDS && bytes < Chunk.MOST_BYTES && items.hasNext()) {
      T item = items.next();
      taken.add(item);
      bytes += weigher.applyAsLong(item);
    }
    return taken;
  }

  /** Asks for more items, giving the last one so far, until there are none. */
  public static <T> Iterable<T> fetching(Function<Optional<T>, List<T>> after) {
    return () ->
        new Iterator<>() {
          private Iterator<T> fetched = Collections.emptyIterator();
          private Optional<T> last = Optional.empty();
          private boolean hasEnded;

          @Override
          public boolean hasNext() {
            if (!hasEnded && !fetched.hasNext()) {
              fetched = after.apply(last).iterator();
              hasEnded = !fetched.hasNext();
            }
            return !hasEnded;
          }

          @Override
          public T next() {
            if (!hasNext()) {
              throw new NoSuchElementException();
            }
            T item = fetched.next();
            last = Optional.of(item);
            return item;
          }
        };
  }

  /** The second is made only when the first has been used up. */
  public static <T> Iterator<T> then(Iterator<T> first, Supplier<Iterator<T>> second) {
    return flatten(List.<Supplier<Iterator<T>>>of(() -> first, second).iterator(), Supplier::get);
  }

  /** Takes no more than that many, and leaves the rest. */
  public static <T> Iterator<T> limit(Iterator<T> items, long most) {
    return new Iterator<>() {
      private long taken;

      @Override
      public boolean hasNext() {
        return taken < most && items.hasNext();
      }

      @Override
      public T next() {
        taken++;
        return items.next();
      }
    };
  }

  public static <T> Iterator<T> filter(Iterator<T> items, Predicate<T> takes) {
    return flatten(
        items, item -> takes.test(item) ? List.of(item).iterator() : Collections.emptyIterator());
  }
}
