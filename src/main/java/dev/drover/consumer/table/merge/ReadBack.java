package dev.drover.consumer.table.merge;

import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Learns what another database made of the rows that it was given, so that the journal has them as
 * they are stored.
 */
public final class ReadBack {
  private final TableLoad load;
  private final List<Integer> key;
  private final boolean isNeeded;

  public ReadBack(TableLoad load) {
    SqlTable table = load.table();
    this.load = load;
    this.key =
        table.identity(
            load.journalKey().isEmpty() || load.linked().containsAll(table.key())
                ? load.journalKey()
                : load.key());
    this.isNeeded =
        load.journal()
            && !table.own()
            && !key.isEmpty()
            && !(table.plain()
                && load.linked().size() == table.columns().size()
                && table.columns().stream().allMatch(SqlColumn::keepsAsGiven));
  }

  public boolean isNeeded() {
    return isNeeded;
  }

  /**
   * Takes changes that have just been applied. Of a row that changed several times, the earlier
   * states get the database's values for the fields that are not linked.
   */
  public List<Change> asStored(List<Change> changes, RowStore table) throws SQLException {
    if (!isNeeded) {
      return changes;
    }
    Map<Key, Integer> last = new LinkedHashMap<>();
    for (int number = 0; number < changes.size(); number++) {
      @Nullable Object[] after = changes.get(number).after();
      if (after != null) {
        last.put(Key.of(after, key), number);
      }
    }
    Map<Key, @Nullable Object[]> stored = new HashMap<>();
    table.find(
        key,
        last.keySet(),
        (asked, row) -> {
          if (!load.periodOf(row).isEmpty()) {
            stored.put(asked, row);
          }
        });
    Map<Key, @Nullable Object[]> previous = new HashMap<>();
    List<Change> corrected = new ArrayList<>();
    for (Change change : changes) {
      @Nullable Object[] given = change.after();
      Key id = given == null ? Key.EMPTY : Key.of(given, key);
      @Nullable Object[] found = stored.get(id);
      if (given == null || found == null) {
        corrected.add(change);
      } else {
        @Nullable Object[] after = found.clone();
        if (!Objects.equals(last.get(id), corrected.size())) {
          load.linked().forEach(position -> after[position] = given[position]);
        }
        @Nullable Object[] earlier = previous.put(id, after);
        @Nullable Object[] before = change.before();
        // A version whose start has moved is not the row that started there earlier.
        boolean isSameRow =
            before != null && load.periodOf(before).start() == load.periodOf(given).start();
        corrected.add(new Change(earlier != null && isSameRow ? earlier : before, after));
      }
    }
    return corrected;
  }
}
