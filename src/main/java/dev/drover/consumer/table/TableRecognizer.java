package dev.drover.consumer.table;

import static java.util.Objects.requireNonNull;

import dev.drover.record.row.Key;
import dev.drover.sql.Session;
import dev.drover.sql.catalog.TableStamp;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a table is the one in which a load has left its {@link Footprint}. Maintenance
 * changes a table's stamp too, so then the rows decide.
 */
final class TableRecognizer {
  private static final int ENOUGH_ROWS = 1000;

  /**
   * What the open transaction has done.
   *
   * @param keysLeftAlone those of the footprint that it has inserted no row for
   */
  record Writes(long inserted, Set<Key> keysLeftAlone) {}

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
   * Before the open transaction has written. Takes null while nothing is committed, when any table
   * of that name will do.
   */
  boolean recognizes(RowStore rows, @Nullable Footprint left) throws SQLException {
    return passes(
        rows,
        left,
        (footprint, now) ->
            isRebuilt(now)
                ? ifReadable(rows, () -> footprint.isIn(rows, now, load))
                : hasTrace(rows, footprint, new Writes(0, footprint.keys())));
  }

  /**
   * After it has written, when its own rows could pass for earlier ones. So false means only doubt.
   *
   * @param writes null if the rows have been looked for in this transaction already
   */
  boolean stillRecognizes(RowStore rows, @Nullable Footprint left, @Nullable Writes writes)
      throws SQLException {
    return passes(
        rows,
        left,
        (footprint, now) ->
            !isRebuilt(now) && (writes == null || hasTrace(rows, footprint, writes)));
  }

  private interface Trial {
    boolean passes(Footprint left, TableStamp now) throws SQLException;
  }

  private boolean passes(RowStore rows, @Nullable Footprint left, Trial trial) throws SQLException {
    Session session = rows.references().session();
    // On PostgreSQL, a schema can be renamed whoever holds its tables.
    boolean isHeld = session.dialect() == Dialect.MARIADB && session.tableHold().isUnbroken();
    if (isHeld && Instant.now().isBefore(nextLook)) {
      return true;
    }
    TableStamp now = TableStamp.of(session, load.table()).orElse(null);
    if (now == null) {
      return false;
    } else if (left != null
        && !isHeld
        && !(now.id().equals(left.stamp().id()) && trial.passes(left, now))) {
      return false;
    }
    trusted = now;
    nextLook = now.isSure() ? Instant.MAX : Instant.now().plusSeconds(1);
    return true;
  }

  private boolean isRebuilt(TableStamp now) {
    return trusted == null || now.showsRebuildSince(trusted);
  }

  /**
   * For what an unchanged stamp does not rule out: another table, if it is not sure, and on MariaDB
   * a {@code TRUNCATE}. It takes no longer in a large table.
   */
  private boolean hasTrace(RowStore rows, Footprint left, Writes writes) throws SQLException {
    if (load.key().isEmpty()) {
      // It may be drained, so only a table that is new must have rows.
      return !isNew() || ifReadable(rows, () -> hasMoreThan(writes.inserted(), rows));
    }
    return (stamp().isSure() && load.table().dialect() != Dialect.MARIADB)
        || left.rows().isEmpty()
        || hasKeyedTrace(rows, left, writes);
  }

  private boolean hasKeyedTrace(RowStore rows, Footprint left, Writes writes) throws SQLException {
    AtomicBoolean isFound = new AtomicBoolean();
    rows.find(load.key(), writes.keysLeftAlone(), (key, row) -> isFound.set(true));
    // Others may have deleted just those.
    return isFound.get()
        || ((!isNew() || writes.keysLeftAlone().isEmpty())
            && hasMoreThan(writes.inserted() + Math.min(left.inserted() / 2, ENOUGH_ROWS), rows));
  }

  /** Whether the table was made so lately that another could have its stamp. */
  private boolean isNew() {
    return load.table().dialect() == Dialect.MARIADB && !stamp().isSure() && !stamp().isView();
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
