package dev.drover.consumer.table;

import dev.drover.record.BadValue;
import dev.drover.record.Cell;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Refuses edits that were made on a view of rows which someone else has changed since. */
record ExpectedRows(TableLoad load, RowStore rows) {
  /** Takes a row's key, and the fields that must still have these values. */
  void require(Map<String, @Nullable String> texts) throws SQLException {
    SqlTable table = load.table();
    List<Integer> identity = table.identity(table.key());
    Map<String, @Nullable String> key = new HashMap<>(texts);
    key.keySet().removeIf(id -> !identity.contains(table.fields().indexOf(id)));
    List<@Nullable Object[]> found;
    try {
      found = EditedRow.of(key, table).storedIn(rows, load);
    } catch (BadValue noSuchKey) {
      found = List.of();
    }
    if (found.isEmpty()) {
      throw refusal(texts, "is no longer there");
    }
    for (Map.Entry<String, @Nullable String> field : texts.entrySet()) {
      int position = table.fields().indexOf(field.getKey());
      Object stored = position < 0 ? null : found.get(0)[position];
      if (!spells(field.getValue(), stored)) {
        throw refusal(
            texts,
            "has been changed meanwhile: its %s is now %s"
                .formatted(field.getKey(), stored == null ? "empty" : Values.quote(stored)));
      }
    }
  }

  private static boolean spells(@Nullable String text, @Nullable Object stored) {
    return stored instanceof Fault
        || Objects.equals(text, Values.textOrNull(stored))
        || (text != null && stored != null && new Cell(text, null, Spelling.PLAIN).spells(stored));
  }

  private DroverException refusal(Map<String, @Nullable String> texts, String what) {
    return new DroverException(
        ErrorCode.SUPERSEDED,
        "%s %s. Read it again, and make that edit anew."
            .formatted(EditedRow.nameOf(texts, load.table()), what));
  }
}
