package dev.drover.run.changes;

import dev.drover.format.registry.ListFormat;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's changes as a table, with each field's value before and after. */
public final class ChangeExport implements ListFormat.Listing<ChangeEntry> {
  private final String runId;
  private final Iterable<ChangeEntry> changes;
  private final Set<String> fields = new LinkedHashSet<>();

  public ChangeExport(String runId, Iterable<ChangeEntry> changes) {
    this.runId = runId;
    this.changes = changes;
  }

  @Override
  public String name() {
    return "Changes";
  }

  @Override
  public String title() {
    return "Changes of run " + runId;
  }

  @Override
  public Iterable<ChangeEntry> items() {
    return changes;
  }

  @Override
  public List<String> header() {
    changes.forEach(change -> change.rows().forEach(row -> fields.addAll(row.keySet())));
    return Stream.concat(
            Stream.of("object", "change"),
            fields.stream().flatMap(id -> Stream.of("before." + id, "after." + id)))
        .toList();
  }

  @Override
  public @Nullable Object[] rowOf(ChangeEntry change) {
    List<@Nullable Object> row = new ArrayList<>(List.of(change.object(), change.change()));
    for (String id : fields) {
      row.add(change.before() == null ? null : change.before().get(id));
      row.add(change.after() == null ? null : change.after().get(id));
    }
    return row.toArray();
  }
}
