package dev.drover.route;

import dev.drover.consumer.Sink;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import java.sql.SQLException;

/** One transaction's settlement, as a sink saves it. */
record LedgerCheckpoint(Ledger ledger, Ledger.Settlement settlement) implements Sink.Checkpoint {
  @Override
  public void save(Session session) throws SQLException {
    ledger.save(session, settlement, false);
  }

  @Override
  public long saveAsPending(Database repository) {
    return repository.transact(
        session -> {
          ledger.save(session, settlement, true);
          return settlement.after().serial();
        });
  }
}
