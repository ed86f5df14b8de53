package dev.drover.route;

import dev.drover.plan.PlannedStep;
import dev.drover.record.row.Key;
import dev.drover.scratch.ChangeBlock;
import dev.drover.sql.Session;
import dev.drover.step.Lease;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.OverwriteGuard;
import dev.drover.step.sink.Sink;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where a run's chains account for their work, so that any instance can resume it. */
public interface Ledger {
  /** What one transaction settles. */
  record Settlement(
      String step,
      CheckpointState before,
      CheckpointState after,
      Iterable<Entry> errors,
      Iterable<ChangeBlock> changes,
      Iterable<Key> notes) {}

  /**
   * What a consumer's committed transactions did: the positions of the records skipped, in order,
   * and the notes kept.
   */
  record Past(CheckpointState standing, Iterator<Long> skipped, Iterator<Key> notes) {}

  /**
   * By step, the fingerprints of what an earlier attempt was about to publish; empty if none came
   * that far.
   */
  Optional<Map<String, String>> publishing(List<PlannedStep> chain);

  /**
   * The chain's providers are open. Fails if they no longer give what earlier commits were made
   * from.
   */
  void begin(List<PlannedStep> chain);

  Lease lease(String step);

  boolean isReplay();

  /** For a sink that is open. */
  OverwriteGuard guard(String step, Sink sink, Workspace workspace);

  /** Takes what {@link Sink#open} gave, which decides a checkpoint that is pending. */
  Past restore(String step, long lastSerialInTarget);

  /** The chain's sinks are open, and its counts are those that it goes on from. */
  void started(List<PlannedStep> chain);

  /** Runs inside the transaction, and fails it if the run is no longer this instance's. */
  void save(Session session, Settlement settlement, boolean asPending) throws SQLException;

  /** Records what became of a pending transaction. */
  void confirm(Session session, Settlement settlement, boolean isCommitted) throws SQLException;

  void committed(Settlement settlement);

  /** Lists bad records of the transaction that fails the run. They are in no count. */
  void listRolledBack(String step, Iterable<Entry> bad);

  /** The chain has ended early. What it is known to have committed no longer needs deciding. */
  void stopped();

  /** Every record is settled, and the sinks are about to complete. */
  void flowed(List<PlannedStep> chain);

  void requireOwnership(Session session) throws SQLException;

  void done(List<PlannedStep> chain);

  /**
   * Waits before another attempt at what a lost connection, deadlock or lock timeout failed. False
   * if it is time to give up.
   */
  boolean waitToRetry();
}
