package dev.drover.run.replay;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Catalog;
import dev.drover.run.checkpoint.Checkpoints;
import dev.drover.run.checkpoint.EndedRun;
import dev.drover.run.checkpoint.RunTargets;
import dev.drover.run.queue.Lineage;
import dev.drover.run.queue.RunKind;
import dev.drover.run.queue.StoredRun;
import dev.drover.scratch.Scratch;
import dev.drover.sql.Database;
import dev.drover.task.TaskDefinition;

/** Finds the records that a replay is to load, and refuses if its targets have changed. */
public record ReplayInputs(Lineage lineage, Database repository) {
  public SkippedRecords skippedFor(
      StoredRun run, TaskDefinition task, Catalog catalog, Scratch scratch) {
    StoredRun basis = lineage.basisOf(run);
    RunTargets targets = new RunTargets(basis, task, catalog);
    for (Checkpoints.Row row : new EndedRun(basis, task, catalog, repository).settle()) {
      if (targets.objectOf(row.number()).isPresent()) {
        targets.writtenBy(row);
      }
    }
    for (int step = 0; !run.dryRun && step < task.steps().size(); step++) {
      if (new RunTargets(run, task, catalog).missingClaim(step).isPresent()) {
        throw targets.changed(step);
      }
    }
    SkippedRecords replay =
        new SkippedRecords(
            basis,
            lineage.receivedBefore(run),
            Corrections.load(run, repository, scratch),
            repository,
            scratch);
    // Another replay may have run since the corrections were checked.
    long inVain = basis.kind == RunKind.REPLAY ? replay.correctedInVain() : 0;
    if (inVain > 0) {
      throw new DroverException(
          ErrorCode.REPLAY_UNAVAILABLE,
          "An earlier replay has loaded %d of the corrected records. Correct the error list of %s instead."
              .formatted(inVain, basis.id));
    }
    return replay;
  }
}
