package dev.drover.step.sink;

import dev.drover.step.Lease;

/** A sink that hands each call on to another, for subclasses that add to some of them. */
public abstract class ForwardingSink implements Sink {
  private final Sink next;

  protected ForwardingSink(Sink next) {
    this.next = next;
  }

  @Override
  public SinkFeatures features() {
    return next.features();
  }

  @Override
  public long open(Lease lease) {
    return next.open(lease);
  }

  @Override
  public void write(Iterable<Entry> entries, Effects effects) {
    next.write(entries, effects);
  }

  @Override
  public void finish(Ending ending, Effects effects) {
    next.finish(ending, effects);
  }

  @Override
  public void commit(Checkpoint checkpoint) {
    next.commit(checkpoint);
  }

  @Override
  public void rollback() {
    next.rollback();
  }

  @Override
  public void complete(Checkpoint fence) {
    next.complete(fence);
  }

  @Override
  public void close() {
    next.close();
  }
}
