package dev.drover.consumer;

import dev.drover.record.Change;
import dev.drover.record.Count;
import dev.drover.record.Iterators;
import dev.drover.scratch.Spool;
import dev.drover.sql.RowWriter;
import dev.drover.sql.Session;
import dev.drover.step.Workspace;
import java.sql.SQLException;
import java.sql.Savepoint;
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
  private @Nullable Savepoint emptied;
  private @Nullable Spool<Change> removed;
  private long rows;
  private boolean joined;

  Clearing(TableLoad load, Workspace workspace) {
    this.load = load;
    this.removal = new Removal(load, workspace);
    this.due = load.clear();
  }

  void ensure(Session session, RowWriter writer) throws SQLException {
    if (!due || emptied != null) {
      return;
    }
    boolean sparesAncestors = load.target().parent() >= 0 && !load.scope().positions().isEmpty();
    removed = load.journal() || sparesAncestors ? removal.find(session, row -> true, null) : null;
    if (removed != null && sparesAncestors) {
      rows = removed.size();
      for (List<Change> batch : Iterators.batches(removed, Change::weight)) {
        writer.apply(batch);
      }
    } else {
      rows = removal.candidates(null).delete(session);
    }
    emptied = session.connection().setSavepoint();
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
  void rollBack(Session session) throws SQLException {
    joined = false;
    if (emptied == null) {
      session.rollback();
    } else {
      session.connection().rollback(emptied);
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
}
