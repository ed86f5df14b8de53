package dev.drover.run.undo;

import dev.drover.consumer.table.TargetConnection;
import dev.drover.record.flow.Counts;
import dev.drover.repository.DataObject;
import dev.drover.route.CheckpointState;
import dev.drover.route.Ledger;
import dev.drover.route.LedgerCheckpoint;
import dev.drover.run.attempt.RunLedger;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Conflicts;
import dev.drover.step.sink.Reversal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One go at an undo. Each database has one transaction, and none is committed until all are ready.
 */
public record UndoAttempt(RunLedger ledger, UndoCheckpoints account, Workspace workspace) {
  private record Share(Database database, TargetConnection connection, List<UndoPlan.Part> parts) {}

  private interface Stage {
    void run(UndoPlan.Part part, Session session) throws SQLException, IOException;
  }

  public void run(List<UndoPlan.Part> parts) {
    List<String> steps = parts.stream().map(UndoPlan.Part::step).toList();

    // The repository last, since another database is the likelier to fail.
    List<Share> all =
        parts.stream()
            .collect(
                Collectors.groupingBy(
                    part -> part.target().database().address(),
                    () -> new TreeMap<String, List<UndoPlan.Part>>(Comparator.reverseOrder()),
                    Collectors.toList()))
            .values()
            .stream()
            .map(this::connect)
            .toList();
    List<Share> due =
        all.stream()
            .filter(share -> !account.wasUndone(share.parts(), share.connection().lastSerial()))
            .toList();
    due.forEach(
        share ->
            share.parts().forEach(part -> ledger.holdTarget(part.step(), part.target(), null)));
    Conflicts conflicts = new Conflicts();
    Function<UndoPlan.Part, TypedDiskMap<Long>> checked = sightings();
    Function<UndoPlan.Part, TypedDiskMap<Long>> applied = sightings();
    for (Stage stage :
        List.<Stage>of(
            (part, session) -> part.reversal().check(session, checked.apply(part), conflicts),
            (part, session) -> part.reversal().apply(session, applied.apply(part), conflicts),
            (part, session) -> part.reversal().verify(session, conflicts))) {
      due.forEach(
          share ->
              share
                  .parts()
                  .forEach(
                      part ->
                          sql(
                              share.database(),
                              () -> stage.run(part, share.connection().session()))));
      conflicts.refuseIfAny();
    }
    workspace.stopCheck().run();
    due.forEach(this::commit);
    account.done(steps);
    all.forEach(share -> share.connection().forgetPosition());
  }

  /** Steps that wrote to one table share what has been seen of it. */
  private Function<UndoPlan.Part, TypedDiskMap<Long>> sightings() {
    Map<String, TypedDiskMap<Long>> byTable = new HashMap<>();
    return part ->
        byTable.computeIfAbsent(
            part.target() instanceof DataObject.Rows rows ? rows.table().address() : "",
            table -> workspace.scratch().map().typed(Codecs.NUMBER));
  }

  private Share connect(List<UndoPlan.Part> parts) {
    Database database = parts.get(0).target().database();
    List<SqlTable> tables =
        parts.stream()
            .flatMap(
                part ->
                    part.target() instanceof DataObject.Rows rows
                        ? Stream.of(rows.table())
                        : Stream.of())
            .toList();
    TargetConnection connection =
        workspace
            .scratch()
            .own(
                new TargetConnection(
                    database,
                    tables,
                    ledger.lease(
                        Collections.min(parts, Comparator.comparing(UndoPlan.Part::number)).step()),
                    workspace.repository()));
    sql(
        database,
        () -> {
          connection.takeOver(workspace.stopCheck());
          connection.session().checkConstraintsAtOnce();
        });
    return new Share(database, connection, parts);
  }

  private void commit(Share share) {
    List<Ledger.Settlement> settlements =
        share.parts().stream()
            .map(
                part -> {
                  Reversal reversal = part.reversal();
                  return new Ledger.Settlement(
                      part.step(),
                      CheckpointState.atStart(Counts.ofConsumer()),
                      new CheckpointState(
                          1,
                          0,
                          true,
                          reversal.journal().size(),
                          reversal.notes().size(),
                          reversal.counts().labelled()),
                      List.of(),
                      reversal.journal().blocks(),
                      reversal.notes());
                })
            .toList();
    sql(
        share.database(),
        () -> share.connection().commit(new LedgerCheckpoint(ledger, settlements)));
    settlements.forEach(settlement -> account.stand(settlement.step(), settlement.after()));
  }

  private interface Work {
    void run() throws SQLException, IOException;
  }

  private static void sql(Database database, Work work) {
    try {
      work.run();
    } catch (SQLException e) {
      throw database.failure(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
