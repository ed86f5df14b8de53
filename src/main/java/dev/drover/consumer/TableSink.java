package dev.drover.consumer;

import dev.drover.record.Change;
import dev.drover.record.Count;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Iterators;
import dev.drover.sql.RowLookup;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.TableDdl;
import dev.drover.sql.TableLayout;
import dev.drover.sql.WriteLock;
import dev.drover.step.Workspace;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table or dictionary, on one connection of its own. */
public final class TableSink implements Sink {
  private interface SqlAction {
    void run(Opened opened) throws SQLException;
  }

  private record Opened(Session session, Admission admission, BatchWriter writer) {}

  private final TableLoad load;
  private final Workspace workspace;
  private final Backlog backlog;
  private final Clearing clearing;
  private final Sweep sweep;
  private Backlog.Mark committed;
  private @Nullable Session session;
  private @Nullable Opened opened;
  private boolean begun;
  private boolean commitsClearing;

  public TableSink(TableLoad load, Workspace workspace) {
    this.load = load;
    this.workspace = workspace;
    this.backlog = new Backlog(load, workspace.scratch());
    this.clearing = new Clearing(load, workspace);
    this.sweep = new Sweep(load, workspace);
    this.committed = backlog.mark();
  }

  @Override
  public void open() {
    SqlTable table = load.table();
    if (table.unwritable() != null) {
      throw new DroverException(ErrorCode.TARGET_UNSUITABLE, table.unwritable());
    }
    sql(
        open -> {
          TableLayout layout = load.target().layout();
          if (layout != null && !load.key().isEmpty() && !table.isIndexed(load.key())) {
            new TableDdl(open.session, table.database(), layout).indexForMatching(load.key());
          }
          sweep.open(open.session);
          open.session.commit();
        });
  }

  @Override
  public void write(Iterable<Entry> entries, Effects effects) {
    inTransaction(
        effects,
        (open, watched) -> {
          for (List<Entry> batch : Iterators.batches(entries, Entry::weight)) {
            if (load.sweeps()) {
              batch.forEach(sweep::see);
            }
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
    backlog.waitlist.abandon(fromPosition, effects);
  }

  @Override
  public void leaveOut(Entry entry) {
    if (load.sweeps()) {
      sweep.leaveOut(entry);
    }
  }

  @Override
  public void finish(Ending ending, Effects effects) {
    inTransaction(
        effects,
        (open, watched) -> {
          if (ending.records() == 0) {
            clearing.ensure(open.session, open.writer.rowWriter());
            watched.commitClearing();
          } else if (clearing.isHeld() && !commitsClearing) {
            open.session.rollback();
            clearing.ended(false);
          }
          if (load.sweeps()) {
            sweep.requireWholeInput(ending);
            for (List<Entry> batch :
                Iterators.batches(backlog.history.entriesPutOff(), Entry::weight)) {
              open.writer.write(batch, true, watched, workspace.stopCheck());
            }
            sweep.run(
                open.session, open.writer.rowWriter(), backlog.history, watched.displaced, effects);
          }
        });
  }

  @Override
  public void commit(Checkpoint checkpoint) {
    sql(
        open -> {
          boolean holdsOn = clearing.isHeld() && !commitsClearing;
          boolean together = load.table().database().isRepository() && !holdsOn;
          if (together) {
            checkpoint.save(open.session);
          }
          if (!holdsOn) {
            open.session.commit();
            clearing.ended(!commitsClearing);
          }
          committed = backlog.mark();
          begun = false;
          commitsClearing = false;
          if (!together) {
            checkpoint.saveAlone(workspace.repository());
          }
        });
  }

  @Override
  public void rollback() {
    backlog.rollBackTo(committed);
    begun = false;
    commitsClearing = false;
    try {
      if (session != null && clearing.isHeld()) {
        clearing.rollBackToEmpty(session);
      } else if (session != null) {
        session.rollback();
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
  public void close() {
    try {
      if (session != null) {
        session.rollback();
        backlog.gaps.warn(new RowLookup(session, load.table()), workspace.warnings());
      }
    } catch (SQLException e) {
      workspace
          .warnings()
          .add(
              load.step(),
              "The connection ended badly: " + load.table().dialect().explain(e) + ".");
    } finally {
      disconnect();
    }
  }

  private interface TransactionPart {
    void run(Opened opened, Watched effects) throws SQLException;
  }

  private void inTransaction(Effects effects, TransactionPart part) {
    sql(
        open -> {
          if (!begun) {
            open.session.checkConstraintsAtOnce();
            begun = true;
          }
          part.run(open, new Watched(effects));
        });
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
    Session fresh = load.table().database().connect();
    session = fresh;
    while (!new WriteLock(fresh, load.table()).tryTake()) {
      workspace.stopCheck().run();
    }
    opened = new Opened(fresh, new Admission(load, fresh), new BatchWriter(load, fresh, backlog));
    return opened;
  }

  private void disconnect() {
    clearing.ended(true);
    opened = null;
    try (Session last = session) {
      if (last != null) {
        last.rollback();
        new WriteLock(last, load.table()).release();
      }
    } catch (SQLException gone) {
      // A lost connection holds neither a transaction nor a lock.
    }
    session = null;
  }

  /** Lets the clearing into the transaction with the first record that is accepted. */
  private final class Watched implements Effects {
    private final Effects effects;
    long displaced;

    Watched(Effects effects) {
      this.effects = effects;
    }

    void commitClearing() {
      if (clearing.isHeld() && !commitsClearing) {
        commitsClearing = true;
        clearing.reportTo(effects);
      }
    }

    @Override
    public void accepted(Entry entry, Count count) {
      commitClearing();
      effects.accepted(entry, count);
    }

    @Override
    public void refused(Entry entry) {
      leaveOut(entry);
      effects.refused(entry);
    }

    @Override
    public void counted(Count count, long rows) {
      displaced += rows;
      effects.counted(count, rows);
    }

    @Override
    public void changed(Change change) {
      effects.changed(change);
    }

    @Override
    public boolean isHopeless() {
      return effects.isHopeless();
    }

    @Override
    public boolean refusalSpoils() {
      return effects.refusalSpoils();
    }
  }
}
