package dev.drover.consumer.table;

import static java.util.Objects.requireNonNull;

import dev.drover.sql.Session;
import dev.drover.sql.catalog.TableStamp;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a table is the one in which a load has left its {@link Footprint}. Maintenance
 * changes a table's stamp too, so then the rows decide.
 */
final class TableRecognizer {
  private final TableLoad load;

  /** Under which the table was last found to be the same. */
  private @Nullable TableStamp trusted;

  /** At a table that is held. A new table's stamp becomes sure with time. */
  private Instant nextLook = Instant.MIN;

  TableRecognizer(TableLoad load) {
    this.load = load;
  }

  /** Only once the table has been recognised. */
  TableStamp stamp() {
    return requireNonNull(trusted);
  }

  /** For a resume. */
  void startFrom(Footprint left) {
    // Others may drain a table that is appended to. One with a key is meant to keep its rows.
    trusted = left.stamp().isSure() && load.key().isEmpty() ? left.stamp() : null;
  }

  /**
   * Takes null while nothing is committed, when any table of that name will do.
   *
   * @param uncommitted the rows that the open transaction has inserted
   * @param hasSearched whether that transaction has recognised it already, which leaves only the
   *     stamp in doubt
   */
  boolean recognizes(RowStore rows, @Nullable Footprint left, long uncommitted, boolean hasSearched)
      throws SQLException {
    Session session = rows.references().session();
    // On PostgreSQL, a schema can be renamed whoever holds its tables.
    boolean isHeld = session.dialect() == Dialect.MARIADB && session.tableHold().isUnbroken();
    if (isHeld && Instant.now().isBefore(nextLook)) {
      return true;
    }
    TableStamp now = TableStamp.of(session, load.table()).orElse(null);
    if (now == null
        || (left != null && !isHeld && !has(left, now, rows, uncommitted, hasSearched))) {
      return false;
    }
    trusted = now;
    nextLook = now.isSure() ? Instant.MAX : Instant.now().plusSeconds(1);
    return true;
  }

  private boolean has(
      Footprint left, TableStamp now, RowStore rows, long uncommitted, boolean hasSearched)
      throws SQLException {
    if (!now.id().equals(left.stamp().id())) {
      return false;
    } else if (trusted == null || !trusted.storage().equals(now.storage())) {
      return ifReadable(rows, () -> left.isIn(rows, now, load, uncommitted));
    }
    return hasSearched || now.isView() || hasTrace(left, trusted, rows, uncommitted);
  }

  /**
   * For what an unchanged stamp does not rule out: another table, if it is not sure, and on MariaDB
   * a {@code TRUNCATE}. It takes no longer in a large table.
   */
  private boolean hasTrace(Footprint left, TableStamp stamp, RowStore rows, long uncommitted)
      throws SQLException {
    boolean isMariaDb = load.table().dialect() == Dialect.MARIADB;
    if (load.key().isEmpty()) {
      // It may be drained, so only a table that is new must have rows.
      return stamp.isSure() || !isMariaDb || ifReadable(rows, () -> hasMoreThan(uncommitted, rows));
    } else if (!stamp.isSure()) {
      return left.hasKeyIn(rows, load);
    }
    return !isMariaDb || left.hasKeyIn(rows, load) || hasMoreThan(uncommitted, rows);
  }

  private boolean hasMoreThan(long count, RowStore rows) throws SQLException {
    return !rows.references()
        .session()
        .list("SELECT 1 FROM %s LIMIT 1 OFFSET %d".formatted(load.table().sql(), count), row -> 1)
        .isEmpty();
  }

  private interface Search {
    boolean finds() throws SQLException;
  }

  /** To append, a user needs no right to read, and then cannot tell. */
  private boolean ifReadable(RowStore rows, Search search) throws SQLException {
    RowStore.Mark before = rows.mark();
    boolean isFound = true;
    try {
      isFound = search.finds();
    } catch (SQLException e) {
      if (!mayNotRead(e)) {
        throw e;
      }
      before.rollBack();
    }
    before.release();
    return isFound;
  }

  private static boolean mayNotRead(SQLException e) {
    return "42501".equals(e.getSQLState()) || e.getErrorCode() == 1142 || e.getErrorCode() == 1143;
  }
}
