package dev.drover.consumer.table;

import dev.drover.consumer.table.delete.Deletion;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.Spool;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.TableLoad;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Deletes rows that someone has named. A key that is not there is no mistake. */
final class RowDeletes {
  private final TableLoad load;
  private final RowStore rows;
  private final Workspace workspace;
  private final Set<Key> keys = new LinkedHashSet<>();

  RowDeletes(TableLoad load, RowStore rows, Workspace workspace) {
    this.load = load;
    this.rows = rows;
    this.workspace = workspace;
  }

  void apply(List<Map<String, @Nullable String>> named, Effects effects) throws SQLException {
    Spool<Change> changes = workspace.scratch().spool(Codecs.CHANGE);
    Set<Key> seen = new HashSet<>();
    for (Map<String, @Nullable String> texts : named) {
      for (@Nullable Object[] row : find(texts)) {
        if (seen.add(load.identityOf(row))) {
          keys.add(load.keyOf(row));
          changes.add(new Change(row, null));
        }
      }
    }
    Deletion deletion = new Deletion(load, rows, workspace);
    deletion.check(changes);
    deletion.order(changes);
    for (List<Change> listed : Iterators.batches(changes, Change::weight)) {
      List<Change> batch = new ArrayList<>(listed);
      rows.apply(batch);
      batch.forEach(effects::changed);
      effects.counted(Count.DELETED, batch.size());
    }
  }

  private List<@Nullable Object[]> find(Map<String, @Nullable String> texts) throws SQLException {
    try {
      EditedRow named = EditedRow.of(texts, load.table());
      return named.storedIn(rows, load).stream().filter(row -> isNamedExactly(row, texts)).toList();
    } catch (BadValue e) {
      throw new DroverException(
          e.fault().code(), "The key %s to delete: %s".formatted(texts, e.fault().message()), e);
    }
  }

  /** Its field may have rounded a key to that of another row. */
  private boolean isNamedExactly(@Nullable Object[] row, Map<String, @Nullable String> texts) {
    for (Map.Entry<String, @Nullable String> part : texts.entrySet()) {
      if (row[load.table().fields().indexOf(part.getKey())] instanceof BigDecimal stored
          && Values.convert(part.getValue(), FieldType.REAL) instanceof BigDecimal named
          && stored.compareTo(named) != 0) {
        return false;
      }
    }
    return true;
  }

  /** After all edits, since those may have moved the children or put the element back. */
  void requireNoOrphan() throws SQLException {
    if (load.target().parent() < 0 || keys.isEmpty()) {
      return;
    }
    Set<Key> gone = new LinkedHashSet<>(keys);
    rows.find(load.key(), keys, (key, row) -> gone.remove(key));
    rows.find(
        List.of(load.target().parent()),
        gone,
        (parent, child) -> {
          throw new DroverException(
              ErrorCode.DELETE_UNSAFE,
              "Nothing was changed, because %s is the parent of %s. Move or delete its children too."
                  .formatted(parent, load.keyOf(child)));
        });
  }
}
