package dev.drover.consumer.table;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.flow.Count;
import dev.drover.record.row.Key;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.Method;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a load from going on in a table that someone has emptied, or put in the place of the one it
 * began in.
 */
final class SameTable {
  private static final int MOST_ROWS = 8;

  /** Has the transaction tried again, if a look without it shows that the table is the same. */
  private static final class Doubt extends SQLException {
    Doubt() {
      super("the table was rebuilt while it was being written", "40001");
    }
  }

  private final TableLoad load;
  private final boolean applies;
  private final TableRecognizer recognizer;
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

  /** Whether the next transaction is to look before it writes, too. */
  private boolean isInDoubt = true;

  private boolean hasSearched;
  private @Nullable Footprint latest;
  private @Nullable Footprint committed;

  /** Those of the committed footprint that the open transaction has inserted no row for. */
  private final Set<Key> keysLeftAlone = new HashSet<>();

  SameTable(TableLoad load, boolean isDryRun) {
    this.load = load;
    this.applies = !isDryRun && !load.table().own();
    this.recognizer = new TableRecognizer(load);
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

  /** Fails unless the table is the one that has the load's earlier transactions. */
  void require(RowStore rows) throws SQLException {
    if (applies && !recognizer.recognizes(rows, committed)) {
      throw new DroverException(
          ErrorCode.TARGET_CHANGED,
          "The table of %s was dropped, replaced or emptied after the run had begun to load it. Put it back and resume the run, or start a new one."
              .formatted(load.target().id()));
    }
    hasSearched = true;
  }

  /** At the start of a transaction. So a resume is refused before it writes. */
  void requireIfInDoubt(RowStore rows) throws SQLException {
    if (isInDoubt) {
      require(rows);
    }
  }

  /** After the open transaction's writes, by which it holds the table. */
  void confirm(RowStore rows) throws SQLException {
    TableRecognizer.Writes writes =
        committed == null || hasSearched
            ? null
            : new TableRecognizer.Writes(inserted - committed.inserted(), keysLeftAlone);
    if (applies && !recognizer.stillRecognizes(rows, committed, writes)) {
      isInDoubt = true;
      throw new Doubt();
    }
  }

  /** Whether a change of table may be behind the failure. */
  boolean mayExplain(SQLException failure) {
    return applies && (failure instanceof Doubt || !load.table().dialect().isPassing(failure));
  }

  void see(Entry entry, Count count) {
    boolean isWritten = count == Count.INSERTED || count == Count.UPDATED;
    if (applies && isWritten) {
      if (count == Count.INSERTED) {
        inserted++;
        keysLeftAlone.remove(load.keyOf(entry.values()));
      }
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
              recognizer.stamp(),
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
    isInDoubt &= !hasSearched;
    endTransaction();
  }

  void rollBack() {
    latest = committed;
    endTransaction();
    inserted = latest == null ? 0 : latest.inserted();
    written.clear();
    found.clear();
  }

  private void endTransaction() {
    hasSearched = false;
    keysLeftAlone.clear();
    if (committed != null) {
      keysLeftAlone.addAll(committed.keys());
    }
  }

  /** Passes over notes of other kinds. */
  void restore(Key note) {
    Footprint left = Footprint.fromNote(note, load.key().size());
    if (left != null) {
      committed = left;
      recognizer.startFrom(left);
      rollBack();
    }
  }
}
