package dev.drover.consumer.table;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.table.delete.Cascades;
import dev.drover.consumer.table.delete.Clearing;
import dev.drover.consumer.table.delete.MissingKeys;
import dev.drover.consumer.table.lists.ListDates;
import dev.drover.consumer.table.merge.MergeState;
import dev.drover.consumer.table.merge.RowView;
import dev.drover.consumer.table.write.BatchRouter;
import dev.drover.consumer.table.write.WrittenBatch;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Key;
import dev.drover.sql.SqlTable;
import dev.drover.sql.ddl.TableDdl;
import dev.drover.sql.ddl.TableLayout;
import dev.drover.sql.rows.ListDateTable;
import dev.drover.step.Lease;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.JournalShape;
import dev.drover.step.sink.ResumableState;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.SinkFeatures;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table or dictionary, on one connection of its own, which is opened again if it is lost. */
public final class TableSink implements Sink, SinkFeatures.RowTarget, ResumableState {
  private interface SqlAction {
    void run(OpenTable opened) throws SQLException;
  }

  private final TableLoad load;
  private final Workspace workspace;
  private final MergeState mergeState;
  private final Clearing clearing;
  private final MissingKeys sweep;
  private final SameTable sameTable;
  private final ListDates listDates;
  private MergeState.Mark committed;
  private @Nullable Lease lease;
  private @Nullable TableAccess connection;
  private volatile @Nullable OpenTable opened;
  private boolean begun;

  public TableSink(TableLoad load, Workspace workspace) {
    this.load = load;
    this.workspace = workspace;
    this.listDates = new ListDates(load);
    this.mergeState = new MergeState(load, listDates.later(), workspace.scratch());
    this.clearing = new Clearing(load, workspace);
    this.sweep = new MissingKeys(load, listDates.later(), workspace);
    this.sameTable = new SameTable(load, workspace.dryRunState() != null);
    this.committed = mergeState.mark();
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
          if (workspace.dryRunState() == null
              && layout != null
              && !load.key().isEmpty()
              && !table.isIndexed(load.key())) {
            new TableDdl(open.session(), table.database(), layout).indexForMatching(load.key());
          }
          if (workspace.dryRunState() == null && load.versioning().isSnapshot()) {
            new ListDateTable(open.session(), table).ensure();
          }
          listDates.open(open.rows());
          sweep.open(open.rows(), listDates.span(false));
          open.session().commit();
        });
    connection().caveat().ifPresent(caveat -> workspace.warnings().add(load.step(), caveat));
    return connection().lastSerial();
  }

  @Override
  public void write(Iterable<Entry> entries, Effects effects) {
    inSameTable(
        effects,
        open -> {
          begin(open, effects);
          for (List<Entry> batch : Iterators.batches(entries, Entry::weight)) {
            batch.forEach(sweep::see);
            WatchedEffects watched = watch(effects);
            route(batch, open, watched);
            listDates.keep(watched.written(false), open.rows().listDates(), effects);
          }
        });
  }

  /** The table is checked after the work, which holds it. Before, it could still be replaced. */
  private void inSameTable(Effects effects, SqlAction work) {
    sql(
        open -> {
          try {
            work.run(open);
            sameTable.confirm(open.rows());
          } catch (SQLException e) {
            if (sameTable.mayExplain(e)) {
              rollback();
              sql(again -> sameTable.require(again.rows()));
            }
            throw e;
          }
          sameTable.note(open.rows(), effects);
        });
  }

  private WatchedEffects watch(Effects effects) {
    return new WatchedEffects(effects, clearing, sameTable, this::leaveOut);
  }

  private void route(List<Entry> batch, OpenTable open, Effects effects) throws SQLException {
    BatchRouter router = open.router();
    if (clearing.isStillToDo()) {
      router.passOver(batch);
      writeCarefully(batch, null, open, effects);
    } else {
      // The lock on an own table belongs to one connection.
      boolean mayOverlap = !load.table().own() && !clearing.isDue();
      router.write(
          batch, mayOverlap, effects, stored -> writeCarefully(batch, stored, open, effects));
    }
  }

  private WrittenBatch writeCarefully(
      List<Entry> batch, @Nullable RowView stored, OpenTable open, Effects effects)
      throws SQLException {
    List<Entry> admitted =
        open.spellings().applyTo(batch.stream().map(open.validator()::admit).toList());
    // A dry run's own rows are found only by the spelling that they were given.
    for (int number = 0; load.sweeps() && number < batch.size(); number++) {
      if (!load.keyOf(admitted.get(number).values())
          .equals(load.keyOf(batch.get(number).values()))) {
        sweep.see(admitted.get(number));
      }
    }
    if (admitted.stream().anyMatch(Entry::isValid)) {
      clearing.ensure(open.rows());
    }
    return open.writer().write(admitted, false, stored, effects);
  }

  @Override
  public TableLoad load() {
    return load;
  }

  @Override
  public void expect(Iterable<Entry> entries, boolean isTransaction) {
    OpenTable open = opened;
    if (open != null) {
      open.router().expect(entries, isTransaction);
    }
  }

  @Override
  public void abandonWaiting(long fromPosition, Effects effects) {
    mergeState.waitingChildren.abandon(fromPosition, watch(effects));
  }

  @Override
  public void leaveOut(Entry entry) {
    sweep.leaveOut(entry);
  }

  @Override
  public void finish(Ending ending, Effects effects) {
    inSameTable(
        effects,
        open -> {
          sameTable.require(open.rows());
          if (ending.isEmpty()) {
            clearing.ensure(open.rows());
            clearing.joinTransaction(effects);
          } else if (clearing.isHeldBack()) {
            open.rows().rollback();
            clearing.ended(false);
          }
          WatchedEffects watched = watch(effects);
          if (load.sweeps()) {
            sweep.requireWholeInput(ending);
            for (List<Entry> batch :
                Iterators.batches(mergeState.history.entriesPutOff(), Entry::weight)) {
              open.writer().write(batch, true, null, watched);
            }
            sweep.run(
                open.rows(),
                mergeState.history,
                listDates.span(clearing.hasJoined()),
                watched.displaced(),
                watched);
            Cascades.note(open.rows().references().cascadedTo(), effects);
          }
          listDates.keep(watched.written(load.sweeps()), open.rows().listDates(), effects);
        });
  }

  private void begin(OpenTable open, Effects effects) throws SQLException {
    if (!begun) {
      open.router().adoptHeadStart();
      sameTable.requireIfInDoubt(open.rows());
      open.session().checkConstraintsAtOnce();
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
    committed = mergeState.mark();
    sameTable.commit();
    listDates.commit();
    begun = false;
  }

  @Override
  public void rollback() {
    mergeState.rollBackTo(committed);
    sameTable.rollBack();
    listDates.rollBack();
    begun = false;
    try {
      if (opened != null) {
        opened.router().rollBack();
        opened.rows().references().cascadedTo().clear();
        clearing.rollBack(opened.rows());
      }
    } catch (SQLException gone) {
      // The server has rolled everything back already, or will when the connection closes.
      disconnect();
    }
  }

  @Override
  public SinkFeatures features() {
    return new SinkFeatures(
        JournalShape.of(load), workspace.dryRunState() == null ? this : null, null, this);
  }

  @Override
  public boolean entriesMayWait() {
    return load.target().parent() >= 0 || mergeState.history.applies();
  }

  @Override
  public void restoreAccepted(Entry entry, boolean wasIgnored) {
    restoreKey(entry);
    clearing.ended(false);
    listDates.resumeAccepted();
    if (entriesMayWait() && !wasIgnored) {
      sql(open -> mergeState.restoreApplied(open.validator().admit(entry), open.rows()));
    }
  }

  @Override
  public void restoreSkipped(Entry entry) {
    restoreKey(entry);
    sweep.leaveOut(entry);
  }

  @Override
  public void restoreWaiting(Entry entry) {
    restoreKey(entry);
    sql(open -> mergeState.restoreWaiting(open.validator().admit(entry), open.rows()));
  }

  private void restoreKey(Entry entry) {
    sweep.see(entry);
    if (load.rejectsDuplicates()) {
      sql(open -> mergeState.givenKeys.restore(open.validator().admit(entry), open.rows()));
    }
  }

  @Override
  public void restoreNote(Key note) {
    sweep.resume(note);
    sameTable.restore(note);
    listDates.resume(note);
    mergeState.gaps.add(note);
  }

  @Override
  public void restored() {
    committed = mergeState.mark();
  }

  @Override
  public void complete(Checkpoint fence) {
    sql(
        open -> {
          // A resume may have found nothing left to write.
          sameTable.require(open.rows());
          mergeState.gaps.warn(open.rows(), workspace.warnings());
        });
  }

  @Override
  public void forget() {
    if (connection != null) {
      connection.forgetPosition();
    }
  }

  @Override
  public void close() {
    try {
      if (opened != null) {
        opened.rows().rollback();
        mergeState.gaps.warn(opened.rows(), workspace.warnings());
      }
    } catch (SQLException gone) {
      // The run has failed, and names the gaps if it is resumed.
    } finally {
      disconnect();
    }
  }

  private TableAccess connection() {
    return requireNonNull(connection);
  }

  private void sql(SqlAction action) {
    try {
      action.run(opened == null ? connect() : opened);
    } catch (SQLException e) {
      throw load.table().database().failure(e);
    }
  }

  private OpenTable connect() throws SQLException {
    disconnect();
    if (workspace.dryRunState() != null) {
      connection = new DryRunAccess(load, workspace.dryRunState(), workspace.repository());
    } else {
      TargetConnection real =
          new TargetConnection(
              load.table().database(),
              List.of(load.table()),
              requireNonNull(lease),
              workspace.repository());
      connection = real;
      real.takeOver(workspace.stopCheck());
    }
    OpenTable open =
        OpenTable.through(
            connection,
            requireNonNull(lease).tag(),
            load,
            mergeState,
            () -> listDates.span(clearing.isDue()),
            workspace);
    opened = open;
    return open;
  }

  private void disconnect() {
    clearing.ended(true);
    if (opened != null) {
      opened.router().close();
    }
    if (connection != null) {
      connection.close();
    }
    connection = null;
    opened = null;
  }
}
