package dev.drover.consumer;

import dev.drover.sql.Badge;
import dev.drover.sql.Database;
import dev.drover.sql.PositionTable;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.WriteLock;
import dev.drover.step.Lease;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A table sink's connection, and the way its commits are tied to the checkpoint. */
final class TargetConnection implements AutoCloseable {
  private final SqlTable table;
  private final Lease lease;
  private final Database repository;
  private final Session session;
  private @Nullable PositionTable position;
  private long lastSerial;

  TargetConnection(SqlTable table, Lease lease, Database repository) {
    lease.check().run();
    this.table = table;
    this.lease = lease;
    this.repository = repository;
    this.session = table.database().connect();
  }

  /** Ends this step's earlier connections, and waits for other repositories' loads. */
  void takeOver(Runnable stopCheck) throws SQLException {
    new Badge(session).endWearers(lease.badge());
    new Badge(session).wear(lease.badge());
    while (!new WriteLock(session, table).tryTake()) {
      stopCheck.run();
    }
    PositionTable row = new PositionTable(session, lease.run(), lease.step(), lease.epoch());
    if (!table.database().isRepository() && row.ensure()) {
      lastSerial = row.take();
      position = row;
    }
  }

  Session session() {
    return session;
  }

  /** The last transaction that another database has, or 0. */
  long lastSerial() {
    return lastSerial;
  }

  boolean survivesCrashes() {
    return table.database().isRepository() || position != null;
  }

  void commit(Sink.Checkpoint checkpoint) throws SQLException {
    if (checkpoint.equals(Sink.Checkpoint.NONE) || table.database().isRepository()) {
      checkpoint.save(session);
      session.commit();
    } else if (position == null) {
      lease.check().run();
      session.commit();
      checkpoint.saveAlone(repository);
    } else {
      if (!position.advance(checkpoint.saveAsPending(repository))) {
        throw Lease.lost();
      }
      session.commit();
    }
  }

  void forgetPosition() throws SQLException {
    if (position != null) {
      position.remove();
    }
  }

  @Override
  public void close() {
    try (session) {
      session.rollback();
      new WriteLock(session, table).release();
      new Badge(session).takeOff(lease.badge());
    } catch (SQLException gone) {
      // A lost connection holds neither a transaction nor a lock.
    }
  }
}
