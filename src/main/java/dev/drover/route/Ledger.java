package dev.drover.route;

import dev.drover.consumer.Entry;
import dev.drover.record.Change;
import dev.drover.record.Counts;
import dev.drover.sql.Session;
import dev.drover.task.PlannedStep;
import java.sql.SQLException;
import java.util.List;

/** Where a chain's consumers account for their transactions. */
public interface Ledger {
  /**
   * What one transaction has settled.
   *
   * @param position how many records have been through the consumer's finished transactions
   * @param totals the consumer's counts with this transaction in them
   */
  record Settlement(
      String step,
      long position,
      Counts totals,
      Iterable<Entry> errors,
      Iterable<Change> changes) {}

  /** The chain's providers are open, and nothing is written yet. */
  void begin(List<PlannedStep> chain);

  /** Runs inside the transaction, and fails it if the run is no longer this instance's. */
  void save(Session session, Settlement settlement) throws SQLException;

  void committed(Settlement settlement);
}
