package dev.drover.sql;

import dev.drover.record.Change;
import dev.drover.record.Key;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The real table. */
public record SqlRows(Session session, SqlTable table, RowLookup lookup, RowWriter writer)
    implements RowStore {
  /** Rows are addressed by the {@code key} columns. An update sets the linked ones alone. */
  public static SqlRows of(
      Session session, SqlTable table, List<Integer> key, List<Integer> linked) {
    return new SqlRows(
        session,
        table,
        new RowLookup(session, table),
        RowWriter.loading(session, table, key, linked));
  }

  @Override
  public void find(List<Integer> positions, Collection<Key> keys, RowLookup.Finder finder)
      throws SQLException {
    lookup.find(positions, keys, finder);
  }

  @Override
  public void findVersions(Collection<RowLookup.Span> spans, RowLookup.Finder finder)
      throws SQLException {
    lookup.findVersions(spans, finder);
  }

  @Override
  public void forEach(Condition where, Consumer<@Nullable Object[]> taker) throws SQLException {
    new TableScan(table, where).forEach(session, taker);
  }

  @Override
  public long count(Condition where) throws SQLException {
    return new TableScan(table, where).count(session);
  }

  @Override
  public long delete(Condition where) throws SQLException {
    return new TableScan(table, where).delete(session);
  }

  @Override
  public void apply(List<Change> changes) throws SQLException {
    writer.apply(changes);
  }

  @Override
  public Mark mark() throws SQLException {
    // Two round trips are a tenth of a fast transaction.
    Savepoint savepoint = session.hasBegun() ? session.connection().setSavepoint() : null;
    return new Mark() {
      @Override
      public void rollBack() throws SQLException {
        if (savepoint == null) {
          session.rollback();
        } else {
          session.connection().rollback(savepoint);
        }
      }

      /**
       * Servers search their savepoints one by one, so a long transaction must not pile them up.
       */
      @Override
      public void release() throws SQLException {
        if (savepoint != null) {
          session.connection().releaseSavepoint(savepoint);
        }
      }
    };
  }

  @Override
  public void rollback() throws SQLException {
    session.rollback();
  }
}
