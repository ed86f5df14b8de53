package dev.drover.consumer;

import dev.drover.record.Change;
import dev.drover.record.Count;
import dev.drover.record.Iterators;
import dev.drover.scratch.Spool;
import dev.drover.sql.RowStore;
import dev.drover.step.Workspace;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Empties a table once, and holds that uncommitted through any number of transactions that accept
 * no record.
 */
final class Clearing {
  private final TableLoad load;
  private final Removal removal;
  private boolean due;
  private RowStore.@Nullable Mark emptied;
  private @Nullable Spool<Change> removed;
  private long rows;
  private boolean joined;

  Clearing(TableLoad load, Workspace workspace) {
    this.load = load;
    this.removal = new Removal(load, workspace);
    this.due = load.clear();
  }

  void ensure(RowStore table) throws SQLException {
    if (!isStillToDo()) {
      return;
    }
    boolean sparesAncestors = load.target().parent() >= 0 && !load.scope().positions().isEmpty();
    removed = load.journal() || sparesAncestors ? removal.find(table, row -> true, null) : null;
    if (removed != null && sparesAncestors) {
      rows = removed.size();
      for (List<Change> batch : Iterators.batches(removed, Change::weight)) {
        table.apply(batch);
      }
    } else {
      rows = table.delete(removal.candidates(null));
    }
    emptied = table.mark();
  }

  /**
   * Whether the table is emptied in the open transaction, and no accepted record justifies that
   * yet.
   */
  boolean isHeldBack() {
    return emptied != null && !joined;
  }

  void joinTransaction(Effects effects) {
    if (isHeldBack()) {
      joined = true;
      effects.counted(Count.DELETED, rows);
      if (removed != null) {
        removed.forEach(effects::changed);
      }
    }
  }

  /** Takes back the transaction, except for the emptying. */
  void rollBack(RowStore table) throws SQLException {
    joined = false;
    if (emptied == null) {
      table.rollback();
    } else {
      emptied.rollBack();
    }
  }

  void committed() {
    ended(!joined);
  }

  /** The transaction that held it has ended. It is due again if {@code redo}. */
  void ended(boolean redo) {
    due = due && redo;
    emptied = null;
    joined = false;
    if (removed != null) {
      removed.clear();
    }
  }

  boolean isStillToDo() {
    return due && emptied == null;
  }
}
