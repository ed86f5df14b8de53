package dev.drover.sql.rows;

import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.sql.Condition;
import dev.drover.sql.catalog.References;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One table as a load sees it: the real one, or in a dry run the real one under an overlay. */
public interface RowStore {
  /** A state of the open transaction. */
  interface Mark {
    void rollBack() throws SQLException;

    /** It is no longer needed. */
    void release() throws SQLException;
  }

  void find(List<Integer> positions, Collection<Key> keys, RowLookup.Finder finder)
      throws SQLException;

  /** Finds, perhaps twice and among others, every version that a span wants. */
  void findVersions(Collection<RowLookup.Span> spans, RowLookup.Finder finder) throws SQLException;

  /** In key order. Nothing else may be asked until it returns. */
  void forEach(Condition where, Consumer<@Nullable Object[]> taker) throws SQLException;

  long count(Condition where) throws SQLException;

  long delete(Condition where) throws SQLException;

  /**
   * Takes out of the list the changes that a trigger or rule discards. For that to be told, a table
   * that is not plain gets at most one change to a row.
   */
  void apply(List<Change> changes) throws SQLException;

  /**
   * Locks the rows that these changes would update. False if someone has changed one since it was
   * read.
   */
  boolean lockAsRead(List<Change> changes) throws SQLException;

  References references();

  ListDateStore listDates();

  Mark mark() throws SQLException;

  void rollback() throws SQLException;
}
