package dev.drover.consumer.table.delete;

import static java.util.Objects.requireNonNull;

import dev.drover.record.row.Change;
import dev.drover.record.row.Period;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Spool;
import dev.drover.sql.Condition;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.Workspace;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the rows that a load deletes or closes, and spares the ancestors of those that stay. */
final class Removal {
  private final TableLoad load;
  private final Workspace workspace;

  Removal(TableLoad load, Workspace workspace) {
    this.load = load;
    this.workspace = workspace;
  }

  /** The rows that could go at all. */
  Condition candidates(Closing closing) {
    Condition inScope = load.scope().in(load.table());
    return closing.deletes() ? inScope : inScope.and(closing.in(load.table()));
  }

  /** As {@link #list}, checked against foreign keys and in an order that they allow. */
  Spool<Change> find(RowStore table, Predicate<@Nullable Object[]> goes, Closing closing)
      throws SQLException {
    Spool<Change> changes = list(table, goes, closing);
    Deletion deletion = new Deletion(load, table, workspace);
    deletion.check(changes);
    deletion.order(changes);
    return changes;
  }

  /** Of a version that is split, only the change to its first half is listed. */
  Spool<Change> list(RowStore table, Predicate<@Nullable Object[]> goes, Closing closing)
      throws SQLException {
    Spool<Change> changes = workspace.scratch().spool(Codecs.CHANGE);
    if (load.target().parent() >= 0) {
      findInHierarchy(table, goes, closing, changes);
    } else {
      table.forEach(
          candidates(closing),
          row -> {
            workspace.stopCheck().run();
            if (goes.test(row) && isReached(row, closing)) {
              changes.add(removal(row, closing));
            }
          });
    }
    return changes;
  }

  private boolean isReached(@Nullable Object[] row, Closing closing) {
    return closing.deletes() || load.periodOf(row).start() < closing.removedFrom(row).end();
  }

  private Change removal(@Nullable Object[] row, Closing closing) {
    List<Period> left =
        closing.deletes() ? List.of() : load.periodOf(row).outside(closing.removedFrom(row));
    return new Change(row, left.isEmpty() ? null : load.withPeriod(row, left.get(0)));
  }

  private void findInHierarchy(
      RowStore table, Predicate<@Nullable Object[]> goes, Closing closing, Spool<Change> changes)
      throws SQLException {
    try (Scratch scratch = workspace.scratch().child()) {
      Ancestors ancestors = new Ancestors(scratch.map());
      Spool<Change> proposed = scratch.spool(Codecs.CHANGE);
      table.forEach(
          Condition.ALWAYS,
          row -> {
            workspace.stopCheck().run();
            boolean isValid = closing.deletes() || load.periodOf(row).intersects(closing.met());
            Change change =
                isValid && load.scope().includes(row) && goes.test(row) && isReached(row, closing)
                    ? removal(row, closing)
                    : null;
            if (change != null) {
              proposed.add(change);
              ancestors.goes(load.keyOf(row), load.parentOf(row));
            }
            if (change == null || change.after() != null) {
              ancestors.stays(
                  load.keyOf(row),
                  load.parentOf(row),
                  !closing.deletes()
                      && change == null
                      && load.periodOf(row).intersects(closing.removedFrom(row)));
            }
          });
      ancestors.spare(!closing.deletes());
      for (Change change : proposed) {
        if (!ancestors.isSpared(load.keyOf(requireNonNull(change.before())))) {
          changes.add(change);
        }
      }
    }
  }
}
