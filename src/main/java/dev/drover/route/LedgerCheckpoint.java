package dev.drover.route;

import dev.drover.consumer.Sink;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import java.sql.SQLException;
import java.util.List;

/** What one transaction settles, as a sink saves it. Only an undo's has several steps. */
public record LedgerCheckpoint(Ledger ledger, List<Ledger.Settlement> settlements)
    implements Sink.Checkpoint {
  @Override
  public void save(Session session) throws SQLException {
    save(session, false);
  }

  @Override
  public long saveAsPending(Database repository) {
    return repository.transact(
        session -> {
          save(session, true);
          return settlements.get(0).after().serial();
        });
  }

  private void save(Session session, boolean asPending) throws SQLException {
    for (Ledger.Settlement settlement : settlements) {
      ledger.save(session, settlement, asPending);
    }
  }
}
