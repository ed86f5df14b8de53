package dev.drover.consumer.sql;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.table.TargetConnection;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Iterators;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.sql.user.UserSql;
import dev.drover.sql.user.UserStatements;
import dev.drover.step.Lease;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.NothingToRestore;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.SinkFeatures;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements for each record. Where the database refuses a batch, that is halved until one
 * record is to blame.
 */
final class StatementSink implements Sink {
  /** MariaDB's: some changes could not be rolled back, and there is no such savepoint. */
  private static final int NOT_ROLLED_BACK = 1196;

  static final int SAVEPOINT_GONE = 1305;

  /** A record's values for each statement. */
  private record Call(Entry entry, List<@Nullable Object[]> arguments) {}

  private interface Work {
    void with(TargetConnection connection) throws SQLException;
  }

  private final Database database;
  private final List<BoundSql> statements;
  private final Workspace workspace;
  private @Nullable Lease lease;
  private @Nullable TargetConnection connection;

  StatementSink(Database database, List<BoundSql> statements, Workspace workspace) {
    this.database = database;
    this.statements = statements;
    this.workspace = workspace;
  }

  @Override
  public SinkFeatures features() {
    return new SinkFeatures(
        null, new NothingToRestore(() -> sql(TargetConnection::forgetPosition)), null, null);
  }

  @Override
  public long open(Lease granted) {
    lease = granted;
    sql(opened -> {});
    return requireNonNull(connection).lastSerial();
  }

  @Override
  public void write(Iterable<Entry> entries, Effects effects) {
    sql(
        opened -> {
          Session session = opened.session();
          session.checkConstraintsAtOnce();
          try (UserStatements runner = new UserStatements(session, workspace.stopCheck())) {
            for (List<Entry> batch : Iterators.batches(entries, Entry::weight)) {
              apply(batch.stream().map(this::bind).toList(), session, runner, effects);
            }
          }
        });
  }

  private Call bind(Entry entry) {
    try {
      return new Call(
          entry,
          entry.isValid()
              ? statements.stream()
                  .<@Nullable Object[]>map(sql -> sql.argumentsFor(entry.values()))
                  .toList()
              : List.of());
    } catch (BadValue e) {
      return new Call(entry.refused(e.fault()), List.of());
    }
  }

  private void apply(List<Call> calls, Session session, UserStatements runner, Effects effects)
      throws SQLException {
    if (effects.isHopeless()) {
      return;
    }
    String refusal =
        attempt(calls.stream().filter(call -> call.entry().isValid()).toList(), session, runner);
    if (refusal == null) {
      for (Call call : calls) {
        if (call.entry().isValid()) {
          effects.accepted(call.entry(), Count.INSERTED);
        } else {
          effects.refused(call.entry());
        }
      }
    } else if (calls.size() == 1) {
      effects.refused(calls.get(0).entry().refusedByDatabase(refusal));
    } else {
      apply(calls.subList(0, calls.size() / 2), session, runner, effects);
      apply(calls.subList(calls.size() / 2, calls.size()), session, runner, effects);
    }
  }

  /** Applies all and gives null, or none and the database's reason. */
  private @Nullable String attempt(List<Call> calls, Session session, UserStatements runner)
      throws SQLException {
    if (calls.isEmpty()) {
      return null;
    }
    session.update("SAVEPOINT drover_batch");
    String refusal = null;
    try {
      send(calls, session, runner);
    } catch (SQLException e) {
      if (!session.dialect().blamesRecord(e)) {
        throw e;
      }
      refusal = session.dialect().explain(e);
      rollBackBatch(runner);
    }
    session.update("RELEASE SAVEPOINT drover_batch");
    return refusal;
  }

  private void send(List<Call> calls, Session session, UserStatements runner) throws SQLException {
    UserSql first = statements.get(0).sql();
    if (statements.size() == 1 && first.onlyChangesRows()) {
      runner.executeAll(
          first, calls.stream().<@Nullable Object[]>map(call -> call.arguments().get(0)).toList());
      return;
    }
    boolean mayCommit = statements.stream().anyMatch(statement -> statement.sql().mayCommit());
    for (Call call : calls) {
      workspace.stopCheck().run();
      if (mayCommit) {
        session.update("SAVEPOINT drover_record");
      }
      for (int number = 0; number < statements.size(); number++) {
        runner.execute(statements.get(number).sql(), call.arguments().get(number));
      }
      if (mayCommit) {
        session.update("RELEASE SAVEPOINT drover_record");
      }
    }
  }

  private static void rollBackBatch(UserStatements runner) throws SQLException {
    SQLWarning warning =
        runner
            .use(
                "ROLLBACK TO SAVEPOINT drover_batch",
                new Object[0],
                statement -> {
                  statement.execute();
                  return Optional.ofNullable(statement.getWarnings());
                })
            .orElse(null);
    if (warning != null && warning.getErrorCode() == NOT_ROLLED_BACK) {
      throw new DroverException(
          ErrorCode.TARGET_UNSUITABLE,
          "A record was refused, and the statement writes to a table without transactions, so those"
              + " before it could not be taken back. Convert the table to InnoDB.");
    }
  }

  @Override
  public void finish(Ending ending, Effects effects) {}

  @Override
  public void commit(Checkpoint checkpoint) {
    sql(opened -> opened.commit(checkpoint));
  }

  @Override
  public void rollback() {
    try {
      if (connection != null) {
        connection.session().rollback();
      }
    } catch (SQLException gone) {
      // The server has rolled everything back, and the next transaction connects again.
      close();
    }
  }

  @Override
  public void complete(Checkpoint fence) {}

  @Override
  public void close() {
    Optional.ofNullable(connection).ifPresent(TargetConnection::close);
    connection = null;
  }

  private void sql(Work work) {
    try {
      if (connection == null) {
        connection =
            new TargetConnection(
                database, List.of(), requireNonNull(lease), workspace.repository());
        connection.takeOver(workspace.stopCheck());
      }
      work.with(connection);
    } catch (SQLException e) {
      workspace.stopCheck().run();
      throw e.getErrorCode() == SAVEPOINT_GONE && String.valueOf(e.getMessage()).contains("drover_")
          ? new DroverException(
              ErrorCode.TARGET_UNSUITABLE,
              "The statement ended the transaction by itself, so its record may be applied though"
                  + " it is in no count. Take COMMIT, START TRANSACTION and DDL out of the"
                  + " procedure.",
              e)
          : database.failure(e);
    }
  }
}
