package dev.drover.consumer.table;

import dev.drover.sql.ConnectionTag;
import dev.drover.sql.Database;
import dev.drover.sql.PositionTable;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.WriteLock;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.SqlRows;
import dev.drover.step.Lease;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A connection that writes, and the way its commits are tied to the checkpoint. */
public final class TargetConnection implements TableAccess {
  private final Database database;
  private final List<SqlTable> tables;
  private final Lease lease;
  private final Database repository;
  private final Session session;
  private @Nullable PositionTable position;
  private long lastSerial;

  public TargetConnection(
      Database database, List<SqlTable> tables, Lease lease, Database repository) {
    lease.check().run();
    this.database = database;
    this.tables = tables;
    this.lease = lease;
    this.repository = repository;
    this.session = database.connect();
  }

  /** Ends this step's earlier connections, and waits for other repositories' loads. */
  public void takeOver(Runnable stopCheck) throws SQLException {
    new ConnectionTag(session).endTagged(lease.tag());
    new ConnectionTag(session).set(lease.tag());
    for (SqlTable table : tables) {
      while (!new WriteLock(session, table).tryTake()) {
        stopCheck.run();
      }
    }
    PositionTable row = new PositionTable(session, lease.run(), lease.step(), lease.epoch());
    if (lease.hasPending()) {
      row.requireRow();
    }
    if (!database.isRepository() && row.ensure()) {
      lastSerial = row.take();
      position = row;
    }
  }

  @Override
  public RowStore rows(TableLoad load) {
    return SqlRows.of(session, load.table(), load.key(), load.linked());
  }

  @Override
  public Session session() {
    return session;
  }

  @Override
  public long lastSerial() {
    return lastSerial;
  }

  @Override
  public Optional<String> caveat() {
    return Optional.empty();
  }

  @Override
  public void commit(Sink.Checkpoint checkpoint) throws SQLException {
    if (checkpoint.equals(Sink.Checkpoint.NONE) || database.isRepository()) {
      checkpoint.save(session);
      session.commit();
    } else if (position == null) {
      commitWithoutPosition(checkpoint);
    } else {
      if (!position.advance(checkpoint.saveAsPending(repository))) {
        throw Lease.lost();
      }
      session.commit();
    }
  }

  /**
   * If no answer comes, the checkpoint stays unconfirmed, and the next attempt knows of the doubt.
   */
  private void commitWithoutPosition(Sink.Checkpoint checkpoint) throws SQLException {
    checkpoint.saveAsUnconfirmed(repository);
    try {
      session.commit();
    } catch (SQLException e) {
      if (session.dialect().blamesRecord(e) || "40001".equals(e.getSQLState())) {
        checkpoint.confirm(repository, false);
      }
      throw e;
    }
    checkpoint.confirm(repository, true);
  }

  @Override
  public void forgetPosition() {
    try {
      if (position != null) {
        position.remove();
      }
    } catch (SQLException gone) {
      // A row that is left behind does no harm.
    }
  }

  @Override
  public void close() {
    try (session) {
      session.rollback();
      for (SqlTable table : tables) {
        new WriteLock(session, table).release();
      }
      new ConnectionTag(session).remove(lease.tag());
    } catch (SQLException gone) {
      // A lost connection holds neither a transaction nor a lock.
    }
  }
}
