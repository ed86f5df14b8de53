package dev.drover.run.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.drover.plan.Endpoint;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Catalog;
import dev.drover.repository.DataObject;
import dev.drover.route.CheckpointState;
import dev.drover.run.queue.StoredRun;
import dev.drover.sql.Database;
import dev.drover.sql.PositionTable;
import dev.drover.task.TaskDefinition;
import java.util.List;

/** The checkpoints of a run that will not be resumed, with nothing left in doubt. */
public record EndedRun(StoredRun run, TaskDefinition task, Catalog catalog, Database repository) {
  /**
   * A run that failed may not have learnt whether another database committed its last transaction.
   */
  public List<Checkpoints.Row> settle() {
    List<Checkpoints.Row> rows = Checkpoints.read(repository, run);
    for (Checkpoints.Row row : rows) {
      CheckpointState pending = row.pending();
      if (pending != null && pending.unconfirmed() != null) {
        throw new DroverException(
            ErrorCode.WRONG_STATUS,
            "It is not known whether the run committed %s. Resume it first, which finds that out if anything can."
                .formatted(pending.unconfirmed()));
      } else if (pending != null) {
        long step = run.kind.reverses() ? firstInItsDatabase(row, rows) : row.number();
        long last =
            databaseOf(row)
                .transact(
                    session -> {
                      PositionTable position =
                          new PositionTable(session, run.id, step, run.epoch + 1);
                      position.requireRow();
                      return position.take();
                    });
        CheckpointState standing = last == pending.serial() ? pending : row.standing();
        repository.transact(
            session -> {
              new Checkpoints(session, run).settle(row.number(), standing);
              return true;
            });
      }
    }
    return Checkpoints.read(repository, run);
  }

  /** An undo commits all its steps in one database together, under the lowest of their numbers. */
  private long firstInItsDatabase(Checkpoints.Row row, List<Checkpoints.Row> rows) {
    return rows.stream()
        .filter(other -> other.phase() != Checkpoints.Phase.DONE)
        .filter(
            other ->
                targetOf(other).database().address().equals(targetOf(row).database().address()))
        .mapToInt(Checkpoints.Row::number)
        .min()
        .orElseThrow();
  }

  private Database databaseOf(Checkpoints.Row row) {
    Endpoint written = task.steps().get(row.number()).behaviour().writes();
    return written.runsSql()
        ? catalog.connection(requireNonNull(written.connection())).forUserSql()
        : targetOf(row).database();
  }

  public DataObject targetOf(Checkpoints.Row row) {
    return new RunTargets(run, task, catalog).writtenBy(row);
  }
}
