package dev.drover.scratch;

import dev.drover.record.Chunk;
import dev.drover.record.Iterators;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;

/** A list that stays as objects while it is the size of a few chunks, and is spooled beyond. */
public final class Pile<T> implements Iterable<T> {
  private final List<T> first = new ArrayList<>();
  private final Spool<T> rest;
  private final ToLongFunction<T> weigher;
  private long weight;

  public Pile(Scratch scratch, Codec<T> codec, ToLongFunction<T> weigher) {
    this.rest = scratch.spool(codec);
    this.weigher = weigher;
  }

  public void add(T item) {
    if (weight < Chunk.MOST_BYTES) {
      first.add(item);
      weight += weigher.applyAsLong(item);
    } else {
      rest.add(item);
    }
  }

  public long size() {
    return first.size() + rest.size();
  }

  public boolean isEmpty() {
    return first.isEmpty();
  }

  /** Ends the adding, until the next {@link #clear}. */
  @Override
  public Iterator<T> iterator() {
    return rest.size() == 0
        ? first.iterator()
        : Iterators.flatten(List.<Iterable<T>>of(first, rest).iterator(), Iterable::iterator);
  }

  public void clear() {
    first.clear();
    rest.clear();
    weight = 0;
  }

  /** Of what is in memory. From {@link Chunk#MOST_BYTES} on, there may be more on disk. */
  public long weight() {
    return weight;
  }
}
