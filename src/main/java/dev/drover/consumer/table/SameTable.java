package dev.drover.consumer.table;

import static java.util.Objects.requireNonNull;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.flow.Count;
import dev.drover.record.row.Key;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.TableStamp;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.Method;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a load from going on in a table that someone has put in the place of the one it began in.
 * Maintenance changes a table's stamp too, so then the rows that the load wrote last decide.
 */
final class SameTable {
  private static final int MOST_ROWS = 8;

  private final TableLoad load;
  private final boolean applies;
  private final List<Integer> storedAsSent;
  private final boolean readsBack;

  /** The rows that are written and not noted yet, and whether each was inserted. */
  private final Map<Footprint.Row, Boolean> written = new HashMap<>();

  /**
   * Rows that were there already. They stand in until one is written, since an older copy may have
   * them too.
   */
  private final Map<Footprint.Row, Boolean> found = new HashMap<>();

  private long inserted;
  private boolean isChecked;
  private @Nullable Footprint latest;
  private @Nullable Footprint committed;

  /** Under which the table was last found to be the same. */
  private @Nullable TableStamp trusted;

  /** At a table that is held. A new table's stamp becomes sure with time. */
  private Instant nextLook = Instant.MIN;

  SameTable(TableLoad load, boolean isDryRun) {
    this.load = load;
    this.applies = !isDryRun && !load.table().own();
    this.storedAsSent = Footprint.storedAsSent(load);
    SqlTable table = load.table();
    this.readsBack =
        !load.key().isEmpty()
            && !(table.plain()
                && table.period() == null
                && table.comparesExactly(load.key())
                && load.linked().stream()
                    .map(table.columns()::get)
                    .allMatch(column -> column.keepsAsGiven() && !column.keepsScale()));
  }

  /**
   * Fails unless the table is the one that has the load's earlier transactions. It looks once in
   * each, unless the table has been held since it last looked.
   */
  void require(Session session, RowStore rows) throws SQLException {
    // On PostgreSQL, a schema can be renamed whoever holds its tables.
    boolean isHeld = session.dialect() == Dialect.MARIADB && session.tableHold().isUnbroken();
    if (!applies || isChecked || (isHeld && Instant.now().isBefore(nextLook))) {
      return;
    }
    TableStamp now = TableStamp.of(session, load.table()).orElseThrow(this::changed);
    Footprint left = latest;
    if (left != null
        && !isHeld
        && !now.equals(trusted)
        && (!now.id().equals(left.stamp().id()) || isGone(left, now, rows))) {
      throw changed();
    }
    trusted = now;
    nextLook = now.isSure() ? Instant.MAX : Instant.now().plusSeconds(1);
    isChecked = true;
  }

  private boolean isGone(Footprint left, TableStamp now, RowStore rows) throws SQLException {
    RowStore.Mark before = rows.mark();
    boolean isGone = false;
    try {
      isGone = !left.isIn(rows, now, load);
    } catch (SQLException e) {
      // To append, a user needs no right to read.
      if (!mayNotRead(e)) {
        throw e;
      }
      before.rollBack();
    }
    before.release();
    return isGone;
  }

  private static boolean mayNotRead(SQLException e) {
    return "42501".equals(e.getSQLState()) || e.getErrorCode() == 1142 || e.getErrorCode() == 1143;
  }

  void see(Entry entry, Count count) {
    boolean isWritten = count == Count.INSERTED || count == Count.UPDATED;
    if (applies && isWritten) {
      inserted += count == Count.INSERTED ? 1 : 0;
      add(entry, count == Count.INSERTED, written);
    } else if (applies
        && latest == null
        && (count == Count.UNCHANGED || load.method() == Method.ADD)
        && !load.key().isEmpty()) {
      add(entry, count != Count.UNCHANGED, found);
    }
  }

  private void add(Entry entry, boolean byKeyAlone, Map<Footprint.Row, Boolean> rows) {
    if (rows.size() < MOST_ROWS) {
      rows.putIfAbsent(
          load.key().isEmpty()
              ? new Footprint.Row(Key.EMPTY, Footprint.checksumOf(entry.values(), storedAsSent))
              : new Footprint.Row(
                  load.keyOf(entry.values()),
                  readsBack || byKeyAlone
                      ? null
                      : Long.valueOf(Footprint.checksumOf(entry.values(), load.linked()))),
          byKeyAlone);
    }
  }

  /** Keeps a footprint of what has been seen with the transaction. */
  void note(RowStore rows, Effects effects) throws SQLException {
    if (written.isEmpty()) {
      written.putAll(found);
    }
    found.clear();
    if (!written.isEmpty()) {
      latest =
          new Footprint(
              requireNonNull(trusted),
              inserted,
              readsBack ? readBack(rows) : List.copyOf(written.keySet()));
      effects.note(latest.toNote());
      written.clear();
    }
  }

  /** The database may store other values than it was sent. */
  private List<Footprint.Row> readBack(RowStore rows) throws SQLException {
    List<Footprint.Row> stored = new ArrayList<>();
    rows.find(
        load.key(),
        written.keySet().stream().map(Footprint.Row::key).filter(Key::isKnown).toList(),
        (key, row) -> {
          boolean isNew = written.getOrDefault(new Footprint.Row(key, null), false);
          if (stored.size() < MOST_ROWS) {
            stored.add(
                new Footprint.Row(
                    load.keyOf(row), isNew ? null : Footprint.checksumOf(row, load.linked())));
          }
        });
    return stored;
  }

  void commit() {
    committed = latest;
    isChecked = false;
  }

  void rollBack() {
    latest = committed;
    isChecked = false;
    inserted = latest == null ? 0 : latest.inserted();
    written.clear();
    found.clear();
  }

  /** Passes over notes of other kinds. */
  void restore(Key note) {
    Footprint left = Footprint.fromNote(note, load.key().size());
    if (left != null) {
      committed = left;
      // Others may drain a table that is appended to. One with a key is meant to keep its rows.
      trusted = left.stamp().isSure() && load.key().isEmpty() ? left.stamp() : null;
      rollBack();
    }
  }

  private DroverException changed() {
    return new DroverException(
        ErrorCode.TARGET_CHANGED,
        "The table of %s was dropped, replaced or emptied after the run had begun to load it. Put it back and resume the run, or start a new one."
            .formatted(load.target().id()));
  }
}
