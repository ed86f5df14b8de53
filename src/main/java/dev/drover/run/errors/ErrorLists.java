package dev.drover.run.errors;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Json;
import dev.drover.format.registry.ListFormat;
import dev.drover.record.FieldType;
import dev.drover.record.flow.Iterators;
import dev.drover.record.flow.Source;
import dev.drover.record.row.Key;
import dev.drover.repository.Page;
import dev.drover.run.checkpoint.PieceTable;
import dev.drover.run.event.RaisedEvent;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.RunReport;
import dev.drover.run.queue.StoredRun;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.ScratchSpace;
import dev.drover.settings.Limits;
import dev.drover.settings.Settings;
import dev.drover.sql.Database;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Reads the error lists of runs. */
@ApplicationScoped
public class ErrorLists {
  private static final int EVENT_ERRORS = 5;
  private static final int MOST_EVENT_ERROR_BYTES = 16 << 10;

  private final RunQueue queue;

  private final Database repository;
  private final ScratchSpace scratchSpace;
  private final Limits limits;

  ErrorLists(RunQueue queue, Database repository, ScratchSpace scratchSpace, Settings settings) {

    this.queue = queue;

    this.repository = repository;
    this.scratchSpace = scratchSpace;
    this.limits = settings.limit();
  }

  public Page<ErrorEntry> errors(
      String runId, ErrorFilter filter, @Nullable String after, int limit) {
    Page.Builder<ErrorEntry> page = new Page.Builder<>(limit, filter::takes);
    Iterator<PieceTable.Item> items =
        PieceTable.ERRORS.read(repository, queue.get(runId).number, address(after));
    for (boolean hasRoom = true; hasRoom && items.hasNext(); ) {
      PieceTable.Item item = items.next();
      hasRoom =
          page.add(
              StoredError.entry(item),
              place(item.address().step(), item.address().place()),
              3L * item.length());
    }
    return page.build();
  }

  /** It reads the whole list. */
  public ErrorSummary summary(String runId, ErrorFilter filter) {
    return ErrorSummary.of(entries(queue.get(runId), step -> true), filter);
  }

  public ErrorExport listing(String runId, ErrorFilter filter) {
    Iterable<ErrorEntry> all = entries(queue.get(runId), step -> true);
    return new ErrorExport(runId, () -> Iterators.filter(all.iterator(), filter::takes));
  }

  public Iterable<ErrorEntry> entries(StoredRun run, IntPredicate ofStep) {
    return () ->
        Iterators.flatten(
            PieceTable.ERRORS.read(repository, run.number, PieceTable.Address.START),
            item ->
                ofStep.test(item.address().step())
                    ? List.of(StoredError.entry(item)).iterator()
                    : Collections.emptyIterator());
  }

  /** Without the records of a transaction that failed the run. */
  public Iterable<ErrorEntry> skipped(StoredRun run) {
    Map<List<@Nullable Object>, Source> sources = new HashMap<>();
    return () ->
        Iterators.flatten(
            PieceTable.ERRORS.read(repository, run.number, PieceTable.Address.START),
            item -> {
              ErrorEntry entry = StoredError.entry(item);
              return StoredError.origin(item, entry, sources) == null
                  ? Collections.emptyIterator()
                  : List.of(entry).iterator();
            });
  }

  public void export(StoredRun run, IntPredicate ofStep, ListFormat format, OutputStream out)
      throws IOException {
    try (Scratch scratch = scratchSpace.open()) {
      format.write(new ErrorExport(run.id, entries(run, ofStep)), out, limits, scratch);
    }
  }

  /** Of one step, or of all if it is negative. */
  public RaisedEvent.Errors errorsOf(StoredRun run, int step, RunReport.@Nullable Failure failure) {
    long count = repository.transact(session -> PieceTable.ERRORS.count(session, run.number, step));
    if (count == 0) {
      return new RaisedEvent.Errors(
          0, failure == null ? List.of() : List.of(Json.MAPPER.<JsonNode>valueToTree(failure)));
    }
    Iterator<PieceTable.Item> items =
        PieceTable.ERRORS.read(repository, run.number, new PieceTable.Address(step, 0));
    List<JsonNode> firstFew = new ArrayList<>();
    while (firstFew.size() < Math.min(count, EVENT_ERRORS)) {
      PieceTable.Item item = items.next();
      ObjectNode entry = Json.MAPPER.valueToTree(StoredError.entry(item));
      firstFew.add(
          item.length() > MOST_EVENT_ERROR_BYTES
              ? entry.putNull("value").putNull("record")
              : entry);
    }
    return new RaisedEvent.Errors(count, firstFew);
  }

  public static Key place(long step, long position) {
    return Key.of(step).plus(position);
  }

  public static PieceTable.Address address(@Nullable String after) {
    @Nullable Object[] parts =
        Page.place(after, List.of(FieldType.INTEGER, FieldType.INTEGER)).values();
    return parts.length == 0
        ? PieceTable.Address.START
        : new PieceTable.Address(
            ((Long) requireNonNull(parts[0])).intValue(), (Long) requireNonNull(parts[1]));
  }
}
