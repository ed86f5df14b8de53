package dev.drover.step.sink;

import dev.drover.record.flow.Count;
import dev.drover.step.Lease;
import dev.drover.step.Workspace;

/** Takes the place of an external target's sink in a dry run. */
public record DryRunSink(String step, String target, Workspace workspace) implements Sink {
  @Override
  public SinkFeatures features() {
    return SinkFeatures.NONE;
  }

  @Override
  public long open(Lease lease) {
    workspace
        .warnings()
        .add(
            step,
            "A dry run gives no records to %s, so it cannot foresee which would be rejected there."
                .formatted(target));
    return 0;
  }

  @Override
  public void write(Iterable<Entry> entries, Effects effects) {
    for (Entry entry : entries) {
      if (entry.isValid()) {
        effects.accepted(entry, Count.INSERTED);
      } else {
        effects.refused(entry);
      }
    }
  }

  @Override
  public void finish(Ending ending, Effects effects) {}

  @Override
  public void commit(Checkpoint checkpoint) {
    checkpoint.saveAlone(workspace.repository());
  }

  @Override
  public void rollback() {}

  @Override
  public void complete(Checkpoint fence) {}

  @Override
  public void close() {}
}
