package dev.drover.consumer.tasks;

import dev.drover.record.flow.Counts;
import dev.drover.step.ChildRuns;
import dev.drover.step.Lease;
import dev.drover.step.Workspace;
import dev.drover.step.sink.ChainAction;
import dev.drover.step.sink.Sink;
import java.util.List;
import java.util.function.Supplier;

/** Starts a step's runs. That they exist is its only record, so a resume starts none twice. */
record StartAction(String step, List<ChildRuns.Request> requests, Workspace workspace)
    implements ChainAction {
  @Override
  public long open(Lease lease) {
    return 0;
  }

  @Override
  public void run(Counts counts, Supplier<Sink.Checkpoint> checkpoint) {
    workspace.run().children().start(step, requests);
  }

  @Override
  public void forget() {}

  @Override
  public void close() {}
}
