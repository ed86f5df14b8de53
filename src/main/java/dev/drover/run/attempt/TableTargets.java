package dev.drover.run.attempt;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.table.replay.RepeatedKeys;
import dev.drover.consumer.table.replay.ReplayGuard;
import dev.drover.consumer.table.undo.DoubtfulCommit;
import dev.drover.plan.Endpoint;
import dev.drover.route.CheckpointState;
import dev.drover.run.checkpoint.Checkpoints;
import dev.drover.run.checkpoint.CommitInDoubt;
import dev.drover.run.checkpoint.PieceTable;
import dev.drover.run.queue.RunKind;
import dev.drover.run.queue.StoredRun;
import dev.drover.run.replay.LaterRuns;
import dev.drover.run.replay.ReplacedGuard;
import dev.drover.step.OutcomeInDoubt;
import dev.drover.step.Workspace;
import dev.drover.step.sink.JournalShape;
import dev.drover.step.sink.OverwriteGuard;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.SinkFeatures;
import dev.drover.step.sink.TableLoad;
import dev.drover.task.TaskDefinition;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a run must know of its consumers' tables beside loading them: which rows are newer, and what
 * a lost commit did.
 */
public final class TableTargets {
  private record Target(TableLoad load, JournalShape shape, Workspace workspace) {}

  private final StoredRun run;
  private final TaskDefinition task;
  private final LaterRuns laterRuns;
  private final Map<Integer, Target> keyed = new HashMap<>();

  public TableTargets(StoredRun run, TaskDefinition task, LaterRuns laterRuns) {
    this.run = run;
    this.task = task;
    this.laterRuns = laterRuns;
  }

  OverwriteGuard open(int number, Sink sink, Workspace workspace) {
    SinkFeatures features = sink.features();
    Endpoint written = task.steps().get(number).behaviour().writes();
    boolean guardsNewer = run.kind == RunKind.REPLAY && !run.forced;
    if (features.rows() == null || features.rows().load().key().isEmpty()) {
      return guardsNewer && !written.isExternal() && !written.equals(Endpoint.NONE)
          ? laterRuns
              .replacerOf(written, features.rows() != null, workspace)
              .<OverwriteGuard>map(ReplacedGuard::new)
              .orElse(OverwriteGuard.NONE)
          : OverwriteGuard.NONE;
    }
    String object = requireNonNull(written.object());
    JournalShape shape = requireNonNull(features.journal());
    TableLoad load = features.rows().load().matchingOnly();
    keyed.put(number, new Target(load, shape, workspace));
    return guardsNewer
        ? new ReplayGuard(
            load, laterRuns.writesTo(load, object, number, workspace), workspace.scratch())
        : new RepeatedKeys(load, workspace.scratch());
  }

  /** For a transaction that no position table vouches for. False has it sent again. */
  boolean wasCommitted(Checkpoints.Row row, CheckpointState pending) {
    if (task.steps().get(row.number()).behaviour().isAction()) {
      throw new OutcomeInDoubt(
              "The connection was lost, and there is no table _drover_position to ask whether the"
                  + " statements were committed. They are not sent again: check what they did, and"
                  + " start a new run.")
          .inStep(row.step());
    }
    // An undo checks each row before it writes, so it can always be tried again.
    if (run.kind.reverses() || row.standing().rowsWritten() == pending.rowsWritten()) {
      return false;
    }
    Target target = keyed.get(row.number());
    Optional<Boolean> answer = Optional.empty();
    if (target != null && row.journalShape() != null) {
      DoubtfulCommit commit =
          new DoubtfulCommit(target.load(), target.shape(), target.workspace().scratch());
      PieceTable.JOURNAL
          .readStep(
              target.workspace().repository(), run.number, row.number(), row.standing().changes())
          .forEachRemaining(block -> commit.add(block.bytes()));
      answer = commit.wasCommitted();
    }
    return answer.orElseThrow(() -> new CommitInDoubt(row.step(), row.standing(), pending));
  }
}
