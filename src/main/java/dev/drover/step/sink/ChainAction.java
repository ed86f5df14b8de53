package dev.drover.step.sink;

import dev.drover.record.flow.Counts;
import dev.drover.step.Lease;
import java.util.function.Supplier;

/** The work of a chain that has no records. It is done once, in one transaction. */
public interface ChainAction extends AutoCloseable {
  /** As {@link Sink#open}. */
  long open(Lease lease);

  /**
   * Does the work, and commits it with a checkpoint, which has the counts as they are when it is
   * got.
   */
  void run(Counts counts, Supplier<Sink.Checkpoint> checkpoint);

  /** The chain is recorded as done, and will never be resumed. */
  void forget();

  @Override
  void close();
}
