package dev.drover.run.errors;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.format.registry.ListFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An error list as a table. The fields of its records become columns. */
public final class ErrorExport implements ListFormat.Listing<ErrorEntry> {
  public static final String SHEET = "Errors";
  public static final String RECORD = "record.";

  private static final List<String> COLUMNS =
      List.of("step", "source", "file", "row", "field", "value", "code", "message");

  /** These are there only if some entry has them. */
  private static final Map<String, Function<ErrorEntry, @Nullable String>> RARE_COLUMNS =
      Map.of("sheet", ErrorEntry::sheet, "more", ErrorExport::describeMore);

  private final String runId;
  private final Iterable<ErrorEntry> entries;
  private final Set<String> recordFields = new LinkedHashSet<>();
  private final Set<String> rare = new TreeSet<>();

  ErrorExport(String runId, Iterable<ErrorEntry> entries) {
    this.runId = runId;
    this.entries = entries;
  }

  /** Whether an export may have such a column beside those of the record. */
  public static boolean isOwnColumn(String name) {
    return Stream.concat(COLUMNS.stream(), RARE_COLUMNS.keySet().stream())
        .anyMatch(name::equalsIgnoreCase);
  }

  @Override
  public String name() {
    return SHEET;
  }

  @Override
  public String title() {
    return "Errors of run " + runId;
  }

  @Override
  public Iterable<ErrorEntry> items() {
    return entries;
  }

  @Override
  public List<String> header() {
    for (ErrorEntry entry : entries) {
      recordFields.addAll(entry.record().keySet());
      RARE_COLUMNS.forEach(
          (name, text) ->
              Optional.ofNullable(text.apply(entry)).ifPresent(given -> rare.add(name)));
    }
    return Stream.of(COLUMNS.stream(), rare.stream(), recordFields.stream().map(id -> RECORD + id))
        .flatMap(Function.identity())
        .toList();
  }

  @Override
  public @Nullable Object[] rowOf(ErrorEntry entry) {
    return Stream.concat(
            Stream.<@Nullable Object>of(
                entry.step(),
                entry.source(),
                entry.file(),
                entry.row(),
                entry.field(),
                entry.value(),
                entry.code().name(),
                entry.message()),
            Stream.concat(
                rare.stream().map(name -> requireNonNull(RARE_COLUMNS.get(name)).apply(entry)),
                recordFields.stream().map(entry.record()::get)))
        .toArray();
  }

  private static @Nullable String describeMore(ErrorEntry entry) {
    return entry.more().isEmpty()
        ? null
        : entry.more().stream()
            .map(fault -> (fault.field() == null ? "" : fault.field() + ": ") + fault.message())
            .collect(joining("\n"));
  }
}
