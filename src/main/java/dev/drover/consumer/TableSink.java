package dev.drover.consumer;

import static java.util.Objects.requireNonNull;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Iterators;
import dev.drover.record.Key;
import dev.drover.sql.RowLookup;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.TableDdl;
import dev.drover.sql.TableLayout;
import dev.drover.step.Lease;
import dev.drover.step.Workspace;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table or dictionary, on one connection of its own, which is opened again if it is lost. */
public final class TableSink implements Sink, Memory {
  private record Opened(Session session, Admission admission, BatchWriter writer) {}

  private interface SqlAction {
    void run(Opened opened) throws SQLException;
  }

  private final TableLoad load;
  private final Workspace workspace;
  private final Backlog backlog;
  private final Clearing clearing;
  private final Sweep sweep;
  private Backlog.Mark committed;
  private @Nullable Lease lease;
  private @Nullable TargetConnection connection;
  private @Nullable Opened opened;
  private boolean begun;

  public TableSink(TableLoad load, Workspace workspace) {
    this.load = load;
    this.workspace = workspace;
    this.backlog = new Backlog(load, workspace.scratch());
    this.clearing = new Clearing(load, workspace);
    this.sweep = new Sweep(load, workspace);
    this.committed = backlog.mark();
  }

  @Override
  public long open(Lease granted) {
    SqlTable table = load.table();
    if (table.unwritable() != null) {
      throw new DroverException(ErrorCode.TARGET_UNSUITABLE, table.unwritable());
    }
    lease = granted;
    sql(
        open -> {
          TableLayout layout = load.target().layout();
          if (layout != null && !load.key().isEmpty() && !table.isIndexed(load.key())) {
            new TableDdl(open.session, table.database(), layout).indexForMatching(load.key());
          }
          sweep.open(open.session);
          open.session.commit();
        });
    if (!connection().survivesCrashes()) {
      workspace
          .warnings()
          .add(
              load.step(),
              "The table _drover_position could not be made in %s, so after a crash one transaction may be applied twice."
                  .formatted(table.database().label()));
    }
    return connection().lastSerial();
  }

  @Override
  public void write(Iterable<Entry> entries, Effects effects) {
    sql(
        open -> {
          begin(open, effects);
          Effects watched = new WatchedEffects(effects, clearing, this::leaveOut);
          for (List<Entry> batch : Iterators.batches(entries, Entry::weight)) {
            batch.forEach(sweep::see);
            List<Entry> admitted = batch.stream().map(open.admission::admit).toList();
            if (admitted.stream().anyMatch(Entry::isSound)) {
              clearing.ensure(open.session, open.writer.rowWriter());
            }
            open.writer.write(admitted, false, watched, workspace.stopCheck());
          }
        });
  }

  @Override
  public void abandonWaiting(long fromPosition, Effects effects) {
    backlog.waitlist.abandon(fromPosition, new WatchedEffects(effects, clearing, this::leaveOut));
  }

  @Override
  public void leaveOut(Entry entry) {
    sweep.leaveOut(entry);
  }

  @Override
  public void finish(Ending ending, Effects effects) {
    sql(
        open -> {
          if (ending.records() == 0) {
            clearing.ensure(open.session, open.writer.rowWriter());
            clearing.joinTransaction(effects);
          } else if (clearing.isHeldBack()) {
            open.session.rollback();
            clearing.ended(false);
          }
          if (load.sweeps()) {
            sweep.requireWholeInput(ending);
            WatchedEffects watched = new WatchedEffects(effects, clearing, this::leaveOut);
            for (List<Entry> batch :
                Iterators.batches(backlog.history.entriesPutOff(), Entry::weight)) {
              open.writer.write(batch, true, watched, workspace.stopCheck());
            }
            sweep.run(
                open.session,
                open.writer.rowWriter(),
                backlog.history,
                watched.displaced(),
                effects);
          }
        });
  }

  private void begin(Opened open, Effects effects) throws SQLException {
    if (!begun) {
      open.session.checkConstraintsAtOnce();
      sweep.noteRowsAtStart(effects);
      begun = true;
    }
  }

  @Override
  public void commit(Checkpoint checkpoint) {
    sql(
        open -> {
          if (clearing.isHeldBack()) {
            checkpoint.saveAlone(workspace.repository());
          } else {
            connection().commit(checkpoint);
            clearing.committed();
          }
        });
    committed = backlog.mark();
    begun = false;
  }

  @Override
  public void rollback() {
    backlog.rollBackTo(committed);
    begun = false;
    try {
      if (opened != null) {
        clearing.rollBack(opened.session);
      }
    } catch (SQLException gone) {
      // The server has rolled everything back already, or will when the connection closes.
      disconnect();
    }
  }

  @Override
  public JournalShape journalShape() {
    SqlTable table = load.table();
    List<String> ids = table.fields().ids();
    return new JournalShape(
        load.target().id(),
        ids,
        table.identity(load.key().isEmpty() ? table.key() : load.key()).stream()
            .map(ids::get)
            .toList());
  }

  @Override
  public Memory memory() {
    return this;
  }

  @Override
  public boolean entriesMayWait() {
    return load.target().parent() >= 0 || backlog.history.applies();
  }

  @Override
  public void recallAccepted(Entry entry, boolean wasIgnored) {
    sweep.see(entry);
    clearing.ended(false);
    if (entriesMayWait() && !wasIgnored) {
      sql(open -> backlog.recallApplied(open.admission.admit(entry)));
    }
  }

  @Override
  public void recallSkipped(Entry entry) {
    sweep.see(entry);
    sweep.leaveOut(entry);
  }

  @Override
  public void recallWaiting(Entry entry) {
    sweep.see(entry);
    sql(
        open ->
            backlog.recallWaiting(
                open.admission.admit(entry), new RowLookup(open.session, load.table())));
  }

  @Override
  public void recallNote(Key note) {
    sweep.recall(note);
    backlog.gaps.add(note);
  }

  @Override
  public void recalled() {
    committed = backlog.mark();
  }

  @Override
  public void complete(Checkpoint fence) {
    sql(open -> backlog.gaps.warn(new RowLookup(open.session, load.table()), workspace.warnings()));
  }

  @Override
  public boolean isComplete(@Nullable String fingerprint) {
    return true;
  }

  @Override
  public void forget() {
    try {
      if (connection != null) {
        connection.forgetPosition();
      }
    } catch (SQLException gone) {
      // A row that is left behind does no harm.
    }
  }

  @Override
  public void close() {
    try {
      if (opened != null) {
        opened.session.rollback();
        backlog.gaps.warn(new RowLookup(opened.session, load.table()), workspace.warnings());
      }
    } catch (SQLException gone) {
      // The run has failed, and names the gaps if it is resumed.
    } finally {
      disconnect();
    }
  }

  private TargetConnection connection() {
    return requireNonNull(connection);
  }

  private void sql(SqlAction action) {
    try {
      action.run(opened == null ? connect() : opened);
    } catch (SQLException e) {
      throw load.table().database().failure(e);
    }
  }

  private Opened connect() throws SQLException {
    disconnect();
    connection = new TargetConnection(load.table(), requireNonNull(lease), workspace.repository());
    connection.takeOver(workspace.stopCheck());
    Session session = connection.session();
    opened =
        new Opened(session, new Admission(load, session), new BatchWriter(load, session, backlog));
    return opened;
  }

  private void disconnect() {
    clearing.ended(true);
    if (connection != null) {
      connection.close();
    }
    connection = null;
    opened = null;
  }
}
