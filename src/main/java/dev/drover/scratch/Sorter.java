package dev.drover.scratch;

import dev.drover.record.flow.Iterators;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of any number of items. It spills sorted runs to disk when the budget for sorting
 * is used up.
 */
public final class Sorter<T> implements AutoCloseable {
  static final long LEAST_RUN_BYTES = 128 << 10;
  private static final int MOST_MERGED = 256;

  private record Head<T>(Cursor<T> items, int run) {}

  private final Scratch scratch;
  private final Codec<T> codec;
  private final Comparator<T> order;
  private final ToLongFunction<T> weigher;
  private final Runnable stopCheck;
  private final List<T> held = new ArrayList<>();
  private List<Spool<T>> runs = new ArrayList<>();
  private final MemoryBudget.Account memory = MemoryBudget.SORTING.account();
  private long weight;
  private long heaviest = 1;

  /** The scratch closes it. */
  public static <T> Sorter<T> in(
      Scratch scratch,
      Codec<T> codec,
      Comparator<T> order,
      ToLongFunction<T> weigher,
      Runnable stopCheck) {
    return scratch.own(new Sorter<>(scratch, codec, order, weigher, stopCheck));
  }

  private Sorter(
      Scratch scratch,
      Codec<T> codec,
      Comparator<T> order,
      ToLongFunction<T> weigher,
      Runnable stopCheck) {
    this.scratch = scratch;
    this.codec = codec;
    this.order = order;
    this.weigher = weigher;
    this.stopCheck = stopCheck;
  }

  public void add(T item) {
    long more = weigher.applyAsLong(item);
    held.add(item);
    weight += more;
    heaviest = Math.max(heaviest, more);
    if (!memory.grow(more) && weight >= LEAST_RUN_BYTES) {
      spill();
    }
  }

  /** Takes items that are in order already, straight to disk. */
  public void addInOrder(Iterator<T> items) {
    if (!held.isEmpty()) {
      spill();
    }
    runs.add(
        spooled(
            Iterators.map(
                items,
                item -> {
                  heaviest = Math.max(heaviest, weigher.applyAsLong(item));
                  return item;
                })));
  }

  public boolean isEmpty() {
    return held.isEmpty() && runs.isEmpty();
  }

  private void spill() {
    held.sort(order);
    runs.add(spooled(held.iterator()));
    close();
  }

  private Spool<T> spooled(Iterator<T> items) {
    Spool<T> run = scratch.spoolOnDisk(codec);
    items.forEachRemaining(
        item -> {
          stopCheck.run();
          run.add(item);
        });
    run.seal();
    return run;
  }

  /** Ends the adding. It is called once. */
  public Cursor<T> sorted() {
    if (runs.isEmpty() && weight < LEAST_RUN_BYTES) {
      held.sort(order);
      return Cursor.over(held.iterator());
    }
    // Even if it all fitted: the steps that follow need the budget.
    spill();
    int most =
        (int) Math.max(2, Math.min(MOST_MERGED, MemoryBudget.SORTING.limit() / 2 / heaviest));
    while (runs.size() > most) {
      List<Spool<T>> longer = new ArrayList<>();
      for (int first = 0; first < runs.size(); first += most) {
        longer.add(spooled(merged(runs.subList(first, Math.min(runs.size(), first + most)))));
      }
      runs = longer;
    }
    return merged(runs);
  }

  private Cursor<T> merged(List<Spool<T>> parts) {
    PriorityQueue<Head<T>> heads =
        new PriorityQueue<>(
            Comparator.<Head<T>, T>comparing(head -> head.items().peek(), order)
                .thenComparingInt(Head::run));
    IntStream.range(0, parts.size())
        .mapToObj(run -> new Head<>(parts.get(run).iterator(), run))
        .filter(head -> head.items().hasNext())
        .forEach(heads::add);
    return new Cursor<>() {
      @Override
      protected @Nullable T fetch() {
        Head<T> first = heads.poll();
        T item = first == null ? null : first.items().next();
        if (first != null && first.items().hasNext()) {
          heads.add(first);
        }
        return item;
      }

      @Override
      protected void release() {
        parts.forEach(Spool::clear);
      }
    };
  }

  @Override
  public void close() {
    memory.empty();
    weight = 0;
    held.clear();
  }
}
