package dev.drover.consumer.table.delete;

import static java.util.Objects.requireNonNull;

import dev.drover.record.flow.Count;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Spool;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.sql.catalog.References;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.SqlRows;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Empties a table once, and holds that uncommitted through any number of transactions that accept
 * no record.
 */
public final class Clearing {
  private final TableLoad load;
  private final Workspace workspace;
  private final Removal removal;
  private final Set<String> cascadedTo = new TreeSet<>();
  private boolean due;
  private RowStore.@Nullable Mark emptied;
  private @Nullable Spool<Change> removed;
  private long rows;
  private boolean joined;

  public Clearing(TableLoad load, Workspace workspace) {
    this.load = load;
    this.workspace = workspace;
    this.removal = new Removal(load, workspace);
    this.due = load.clear();
  }

  public void ensure(RowStore table) throws SQLException {
    if (!isStillToDo()) {
      return;
    }
    boolean sparesAncestors = load.target().parent() >= 0 && !load.scope().fields().isEmpty();
    References references = table.references();
    if (load.journal() || sparesAncestors || !load.table().plain() || !references.all().isEmpty()) {
      removed = deleteListed(table, sparesAncestors);
      rows = removed.size();
    } else {
      removed = null;
      rows = table.delete(removal.candidates(Closing.DELETION));
    }
    cascadedTo.clear();
    cascadedTo.addAll(references.cascadedTo());
    references.cascadedTo().clear();
    emptied = table.mark();
  }

  /** Gives the rows that went. */
  private Spool<Change> deleteListed(RowStore table, boolean sparesAncestors) throws SQLException {
    Spool<Change> listed = removal.list(table, row -> true, Closing.DELETION);
    Deletion deletion = new Deletion(load, table, workspace);
    deletion.check(listed);
    // MariaDB checks foreign keys row by row, even within one statement.
    boolean needsOrder =
        load.table().dialect() == Dialect.MARIADB && !table.references().toItself().isEmpty();
    if (needsOrder) {
      deletion.order(listed);
    }
    if (needsOrder || sparesAncestors) {
      RowStore byRow =
          workspace.dryRunState() == null
              ? SqlRows.restoring(table.references(), load.table().writable())
              : table;
      for (List<Change> batch : Iterators.batches(listed, Change::weight)) {
        byRow.apply(batch);
      }
    }
    if (!sparesAncestors) {
      table.delete(removal.candidates(Closing.DELETION));
    }
    return load.table().plain() ? listed : withoutSurvivors(listed, table);
  }

  /** A trigger or rule may have kept some rows. */
  private Spool<Change> withoutSurvivors(Spool<Change> listed, RowStore table) throws SQLException {
    List<Integer> identity = load.table().rowIdentity();
    Spool<Change> gone = workspace.scratch().spool(Codecs.CHANGE);
    try (listed;
        Scratch scratch = workspace.scratch().child()) {
      TypedDiskMap<Long> survivors = scratch.map().typed(Codecs.NUMBER);
      table.forEach(
          removal.candidates(Closing.DELETION), row -> survivors.put(Key.of(row, identity), 0L));
      for (Change change : listed) {
        if (!survivors.has(Key.of(requireNonNull(change.before()), identity))) {
          gone.add(change);
        }
      }
    }
    return gone;
  }

  /**
   * Whether the table is emptied in the open transaction, and no accepted record justifies that
   * yet.
   */
  public boolean isHeldBack() {
    return emptied != null && !joined;
  }

  public void joinTransaction(Effects effects) {
    if (isHeldBack()) {
      joined = true;
      effects.counted(Count.DELETED, rows);
      Cascades.note(new TreeSet<>(cascadedTo), effects);
      if (removed != null) {
        removed.forEach(effects::changed);
      }
    }
  }

  /** Takes back the transaction, except for the emptying. */
  public void rollBack(RowStore table) throws SQLException {
    joined = false;
    if (emptied == null) {
      table.rollback();
    } else {
      emptied.rollBack();
    }
  }

  public void committed() {
    ended(!joined);
  }

  /** The transaction that held it has ended. It is due again if {@code redo}. */
  public void ended(boolean redo) {
    due = due && redo;
    emptied = null;
    joined = false;
    if (removed != null) {
      removed.clear();
    }
  }

  /** Whether the records that are written now find the table emptied by this transaction. */
  public boolean isDue() {
    return due;
  }

  /** Whether the open transaction will commit the emptying. */
  public boolean hasJoined() {
    return joined;
  }

  public boolean isStillToDo() {
    return due && emptied == null;
  }
}
