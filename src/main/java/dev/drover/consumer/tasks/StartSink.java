package dev.drover.consumer.tasks;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Iterators;
import dev.drover.scratch.SpillingList;
import dev.drover.scratch.ValueCodec;
import dev.drover.settings.Limits;
import dev.drover.step.Lease;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.SinkFeatures;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the runs that records ask for, and starts them together once the input has ended well.
 */
final class StartSink implements Sink, SinkFeatures.Publication {
  private final String step;
  private final ChildParameters parameters;
  private final Workspace workspace;
  private final SpillingList<@Nullable Object[]> uncommitted;
  private final SpillingList<@Nullable Object[]> committed;

  StartSink(String step, ChildParameters parameters, Workspace workspace) {
    this.step = step;
    this.parameters = parameters;
    this.workspace = workspace;
    this.uncommitted = new SpillingList<>(workspace.scratch(), ValueCodec.PLAIN, Values::weight);
    this.committed = new SpillingList<>(workspace.scratch(), ValueCodec.PLAIN, Values::weight);
  }

  @Override
  public SinkFeatures features() {
    return new SinkFeatures(null, null, this, null);
  }

  @Override
  public long open(Lease lease) {
    return 0;
  }

  @Override
  public void write(Iterable<Entry> entries, Effects effects) {
    for (Entry entry : entries) {
      if (entry.isValid()) {
        uncommitted.add(entry.values());
        effects.accepted(entry, Count.INSERTED);
      } else {
        effects.refused(entry);
      }
    }
    if (committed.size() + uncommitted.size() > workspace.limits().queuedRuns()) {
      throw new DroverException(
          ErrorCode.QUEUE_FULL,
          "The input has more than %d records, and no more runs can be queued. %s"
              .formatted(workspace.limits().queuedRuns(), Limits.raise("QUEUED_RUNS")));
    }
  }

  @Override
  public void finish(Ending ending, Effects effects) {}

  @Override
  public void commit(Checkpoint checkpoint) {
    checkpoint.saveAlone(workspace.repository());
    uncommitted.forEach(committed::add);
    uncommitted.clear();
  }

  @Override
  public void rollback() {
    uncommitted.clear();
  }

  @Override
  public void complete(Checkpoint fence) {
    workspace
        .run()
        .children()
        .start(
            step,
            () ->
                Iterators.flatten(
                    committed.iterator(), values -> parameters.requests(values).iterator()));
  }

  @Override
  public String fingerprint() {
    return Long.toString(committed.size());
  }

  @Override
  public boolean isPublished(@Nullable String fingerprint) {
    return workspace.run().children().haveStarted(step);
  }

  @Override
  public void close() {}
}
