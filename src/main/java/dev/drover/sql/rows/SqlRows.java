package dev.drover.sql.rows;

import static java.util.Objects.requireNonNull;

import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.sql.Condition;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.TableScan;
import dev.drover.sql.catalog.References;
import dev.drover.sql.dialect.Dialect;
import jakarta.ws.rs.DELETE;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.Mark;

/** The real table. */
public record SqlRows(References references, List<Integer> key, RowLookup lookup, RowWriter writer)
    implements RowStore {
  /**
   * Rows are addressed by the {@code key} columns and a version's start. An update sets the linked
   * ones alone.
   */
  public static SqlRows of(
      Session session, SqlTable table, List<Integer> key, List<Integer> linked) {
    References references = new References(session, table);
    return new SqlRows(
        references,
        key.isEmpty() ? key : table.identity(key),
        new RowLookup(session, table),
        RowWriter.loading(references, key, linked));
  }

  /** Rows are addressed by the table's own key. An update sets the columns that differ. */
  public static SqlRows restoring(References references, List<Integer> columns) {
    SqlTable table = references.table();
    return new SqlRows(
        references,
        table.identity(table.key()),
        new RowLookup(references.session(), table),
        RowWriter.restoring(references, columns));
  }

  public Session session() {
    return references.session();
  }

  public SqlTable table() {
    return references.table();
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
    new TableScan(table(), where).forEach(session(), taker);
  }

  @Override
  public long count(Condition where) throws SQLException {
    return new TableScan(table(), where).count(session());
  }

  @Override
  public long delete(Condition where) throws SQLException {
    return new TableScan(table(), where).delete(session());
  }

  @Override
  public void apply(List<Change> changes) throws SQLException {
    Set<Change> discarded = Collections.newSetFromMap(new IdentityHashMap<>());
    discarded.addAll(writer.apply(changes));
    if (!table().plain()) {
      if (!key.isEmpty()) {
        judgeByRows(changes, discarded);
      }
      if (!discarded.isEmpty()) {
        changes.removeIf(discarded::contains);
      }
    }
  }

  @Override
  public boolean lockAsRead(List<Change> changes) throws SQLException {
    // An own table has one writer at a time.
    // PostgreSQL cannot lock through every view, and row security would hide rows.
    if (table().own()
        || key.isEmpty()
        || (table().dialect() == Dialect.POSTGRESQL && !table().plain())) {
      return true;
    }
    Map<Key, Change> unconfirmed = new LinkedHashMap<>();
    changes.forEach(change -> unconfirmed.putIfAbsent(keyOf(change), change));
    unconfirmed.values().removeIf(change -> change.kind() != Change.Kind.UPDATE);
    RowLookup.forUpdate(session(), table())
        .find(
            key,
            List.copyOf(unconfirmed.keySet()),
            (asked, row) ->
                unconfirmed.computeIfPresent(
                    asked, (same, change) -> Arrays.equals(row, change.before()) ? null : change));
    return unconfirmed.isEmpty();
  }

  /**
   * Counts mislead: a trigger may write a row itself and report none, or put the old values back.
   */
  private void judgeByRows(List<Change> changes, Set<Change> discarded) throws SQLException {
    List<Change> doubtful =
        changes.stream()
            .filter(change -> change.kind() == Change.Kind.UPDATE || discarded.contains(change))
            .toList();
    Map<Key, List<@Nullable Object[]>> stored = new HashMap<>();
    doubtful.forEach(change -> stored.put(keyOf(change), new ArrayList<>()));
    find(key, stored.keySet(), (asked, row) -> requireNonNull(stored.get(asked)).add(row));
    for (Change change : doubtful) {
      List<@Nullable Object[]> rows = requireNonNull(stored.get(keyOf(change)));
      if (change.kind() == Change.Kind.UPDATE && rows.isEmpty() && discarded.contains(change)) {
        throw new SQLException("someone deleted a row that was to be updated", "40001");
      }
      boolean happened =
          switch (change.kind()) {
            case INSERT -> rows.stream().anyMatch(row -> Key.of(row, key).equals(keyOf(change)));
            case UPDATE -> rows.stream().noneMatch(row -> Arrays.equals(row, change.before()));
            case DELETE -> rows.isEmpty();
          };
      if (happened) {
        discarded.remove(change);
      } else {
        discarded.add(change);
      }
    }
  }

  private Key keyOf(Change change) {
    return Key.of(requireNonNull(change.before() == null ? change.after() : change.before()), key);
  }

  @Override
  public Mark mark() throws SQLException {
    // Two round trips are a tenth of a fast transaction.
    Savepoint savepoint = session().mayHaveWritten() ? session().connection().setSavepoint() : null;
    return new Mark() {
      @Override
      public void rollBack() throws SQLException {
        if (savepoint == null) {
          session().rollback();
        } else {
          session().connection().rollback(savepoint);
        }
      }

      /**
       * Servers search their savepoints one by one, so a long transaction must not list them up.
       */
      @Override
      public void release() throws SQLException {
        if (savepoint != null) {
          session().connection().releaseSavepoint(savepoint);
        }
      }
    };
  }

  @Override
  public void rollback() throws SQLException {
    session().rollback();
  }

  @Override
  public ListDateStore listDates() {
    return new ListDateTable(session(), table());
  }
}
