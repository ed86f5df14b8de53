package dev.drover.editor.rows;

import dev.drover.format.registry.ListFormat;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Key;
import dev.drover.repository.Rows;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stored rows as a list to download. */
public record RowExport(String object, List<String> header, Iterable<Key> rows)
    implements ListFormat.Listing<Map<String, @Nullable Object>> {
  @Override
  public String name() {
    return "Rows";
  }

  @Override
  public String title() {
    return "Rows of " + object;
  }

  @Override
  public Iterable<Map<String, @Nullable Object>> items() {
    return () -> Iterators.map(rows.iterator(), row -> Rows.named(header, row.values()));
  }

  @Override
  public @Nullable Object[] rowOf(Map<String, @Nullable Object> item) {
    return item.values().toArray();
  }
}
