package dev.drover.consumer.sql;

import dev.drover.consumer.table.TargetConnection;
import dev.drover.record.DroverException;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Counts;
import dev.drover.sql.Database;
import dev.drover.sql.PositionTable;
import dev.drover.sql.Session;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.user.UserStatements;
import dev.drover.step.Lease;
import dev.drover.step.OutcomeInDoubt;
import dev.drover.step.Workspace;
import dev.drover.step.sink.ChainAction;
import dev.drover.step.sink.Sink;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies statements once, in one transaction as far as the database allows. */
final class StatementAction implements ChainAction {
  private final String step;
  private final Database database;
  private final List<BoundSql> statements;
  private final Workspace workspace;
  private final boolean mayCommit;
  private @Nullable TargetConnection connection;

  /** Set where statements may commit by themselves, and the database has the table. */
  private @Nullable PositionTable position;

  private int current;

  StatementAction(String step, Database database, List<BoundSql> statements, Workspace workspace) {
    this.step = step;
    this.database = database;
    this.statements = statements;
    this.workspace = workspace;
    this.mayCommit = statements.stream().anyMatch(statement -> statement.sql().mayCommit());
  }

  @Override
  public long open(Lease lease) {
    if (workspace.dryRunState() != null) {
      return 0;
    }
    connection = new TargetConnection(database, List.of(), lease, workspace.repository());
    try {
      connection.takeOver(workspace.stopCheck());
      PositionTable row =
          new PositionTable(connection.session(), lease.run(), lease.step(), lease.epoch());
      position = mayCommit && row.ensure() ? row : null;
      return connection.lastSerial();
    } catch (SQLException e) {
      throw database.failure(e);
    }
  }

  @Override
  public void run(Counts counts, Supplier<Sink.Checkpoint> checkpoint) {
    TargetConnection opened = connection;
    if (opened == null) {
      workspace
          .warnings()
          .add(
              step,
              "A dry run passes over this SQL, so later chains see the database without its"
                  + " changes.");
      return;
    }
    Progress earlier = Progress.of(opened.lastSerial());
    if (earlier.isBegun()) {
      throw new OutcomeInDoubt(
          "Statement %d commits by itself, and the connection ended while it ran. Those before it are applied. It is not sent again: check what it did, and start a new run."
              .formatted(earlier.next() + 1));
    }
    boolean isUnvouched = mayCommit && position == null;
    if (isUnvouched) {
      checkpoint.get().saveAsUnconfirmed(workspace.repository());
    }
    long affected;
    try {
      affected = apply(opened.session(), earlier);
    } catch (SQLException e) {
      throw failure(e, opened.session(), isUnvouched ? checkpoint.get() : Sink.Checkpoint.NONE);
    }
    counts.add(Count.AFFECTED, affected);
    try {
      opened.commit(checkpoint.get());
    } catch (SQLException e) {
      counts.add(Count.AFFECTED, -affected);
      throw database.failure(e);
    }
  }

  private long apply(Session session, Progress earlier) throws SQLException {
    long affected = earlier.affected();
    try (UserStatements runner = new UserStatements(session, workspace.stopCheck())) {
      for (current = earlier.next(); current < statements.size(); current++) {
        workspace.stopCheck().run();
        BoundSql statement = statements.get(current);
        if (statement.sql().mayCommit()) {
          mark(new Progress(current, true, affected));
          session.update("SAVEPOINT drover_statement");
        }
        affected += runner.execute(statement.sql(), statement.argumentsFor(new Object[0]));
        if (statement.sql().mayCommit() && hasCommitted(session)) {
          mark(new Progress(current + 1, false, affected));
          session.commit();
          if (statements.size() > 1) {
            workspace
                .warnings()
                .add(
                    step,
                    "Statement %d commits by itself on this database, so the list is not one transaction."
                        .formatted(current + 1));
          }
        }
      }
    }
    if (session.dialect() == Dialect.POSTGRESQL) {
      // The position table is looked for there.
      session.update("SET LOCAL search_path TO DEFAULT");
    }
    return affected;
  }

  private void mark(Progress progress) throws SQLException {
    if (position != null && !position.advance(progress.serial())) {
      throw Lease.lost();
    }
  }

  private static boolean hasCommitted(Session session) throws SQLException {
    try {
      session.update("RELEASE SAVEPOINT drover_statement");
      return false;
    } catch (SQLException e) {
      if (e.getErrorCode() != StatementSink.SAVEPOINT_GONE) {
        throw e;
      }
      return true;
    }
  }

  /**
   * If the server still answers, the statement is known to have failed, and a resume may send it
   * again.
   */
  private DroverException failure(
      SQLException cause, Session session, Sink.Checkpoint unconfirmed) {
    int number = Math.min(current, statements.size() - 1);
    // Part of a procedure may be committed, which a retry that nobody has asked for would repeat.
    boolean staysInDoubt =
        session.dialect().isPassing(cause)
            && (position == null || statements.get(number).sql().isCall());
    int committed = 0;
    try {
      session.rollback();
      if (position != null && !staysInDoubt) {
        Progress stored = Progress.of(position.take());
        mark(new Progress(stored.next(), false, stored.affected()));
        session.commit();
        committed = stored.next();
      } else if (!staysInDoubt) {
        unconfirmed.confirm(workspace.repository(), false);
      }
    } catch (SQLException lost) {
      cause.addSuppressed(lost);
    }
    workspace.stopCheck().run();
    DroverException failure = database.failure(cause);
    return statements.size() == 1
        ? failure
        : new DroverException(
            failure.code(),
            "Statement %d failed. %s%s"
                .formatted(
                    number + 1,
                    failure.getMessage(),
                    committed == 0
                        ? ""
                        : " The first %d stay applied, since this database commits at DDL. A resume goes on after them."
                            .formatted(committed)),
            cause);
  }

  @Override
  public void forget() {
    if (connection != null) {
      connection.forgetPosition();
    }
  }

  @Override
  public void close() {
    Optional.ofNullable(connection).ifPresent(TargetConnection::close);
  }
}
