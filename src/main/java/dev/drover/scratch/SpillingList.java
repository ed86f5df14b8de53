package dev.drover.scratch;

import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.Iterators;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * A list that stays as objects up to the size of a chunk, if memory allows, and is spooled beyond.
 */
public final class SpillingList<T> implements Iterable<T> {
  private final List<T> first = new ArrayList<>();
  private final Spool<T> rest;
  private final ToLongFunction<T> weigher;
  private final MemoryBudget.Account memory;
  private final long mostBytes;
  private long weight;

  public SpillingList(Scratch scratch, Codec<T> codec, ToLongFunction<T> weigher) {
    this(scratch, codec, weigher, Chunk.MOST_BYTES);
  }

  /** With room for more than a chunk, though not for one item of that size. */
  public SpillingList(Scratch scratch, Codec<T> codec, ToLongFunction<T> weigher, long mostBytes) {
    this.rest = scratch.spool(codec);
    this.weigher = weigher;
    this.memory = scratch.account();
    this.mostBytes = mostBytes;
  }

  public void add(T item) {
    boolean isLight = weight < mostBytes;
    long more = isLight ? weigher.applyAsLong(item) : 0;
    weight += more < Chunk.MOST_BYTES ? more : mostBytes;
    if (isLight && more < Chunk.MOST_BYTES && rest.size() == 0 && memory.grow(more)) {
      first.add(item);
    } else {
      rest.add(item);
    }
  }

  public long size() {
    return first.size() + rest.size();
  }

  public boolean isInMemory() {
    return rest.size() == 0;
  }

  public boolean isEmpty() {
    return size() == 0;
  }

  /** Ends the adding, until the next {@link #clear}. */
  @Override
  public Iterator<T> iterator() {
    return isInMemory()
        ? first.iterator()
        : Iterators.flatten(List.<Iterable<T>>of(first, rest).iterator(), Iterable::iterator);
  }

  public void clear() {
    first.clear();
    rest.clear();
    memory.empty();
    weight = 0;
  }

  /** Of the items, wherever they are. It stops growing once it has reached the limit. */
  public long weight() {
    return weight;
  }
}
