package dev.drover.run.replay;

import dev.drover.plan.Replay;
import dev.drover.record.Cell;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Iterators;
import dev.drover.record.flow.Origin;
import dev.drover.record.flow.RecordPath;
import dev.drover.record.flow.Source;
import dev.drover.record.row.Key;
import dev.drover.run.checkpoint.PieceTable;
import dev.drover.run.errors.ErrorEntry;
import dev.drover.run.errors.StoredError;
import dev.drover.run.queue.StoredRun;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.sql.Database;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The records that a run skipped, with a replay's corrections. */
public final class SkippedRecords implements Replay {
  static final String SHORTENED =
      "The error list has only the start of the long text that this part was cut from, so it cannot"
          + " be replayed. Load the part from an input of its own.";

  private final StoredRun basis;
  private final Map<String, Long> received;
  private final Database repository;
  private final TypedDiskMap<Key> corrections;
  private final Map<List<@Nullable Object>, Source> sources = new HashMap<>();
  private final Scratch scratch;

  /** By address. Few replays need it. */
  private @Nullable TypedDiskMap<Key> paths;

  /** Takes the run whose error list is replayed. */
  public SkippedRecords(
      StoredRun basis,
      Map<String, Long> received,
      TypedDiskMap<Key> corrections,
      Database repository,
      Scratch scratch) {
    this.scratch = scratch;
    this.basis = basis;
    this.received = received;
    this.corrections = corrections;
    this.repository = repository;
  }

  @Override
  public Iterable<DataRecord> records(String provider) {
    return () ->
        Iterators.flatten(
            PieceTable.ERRORS.read(repository, basis.number, PieceTable.Address.START),
            item -> {
              ErrorEntry entry = StoredError.entry(item);
              Origin origin =
                  entry.source().equals(provider) ? StoredError.origin(item, entry, sources) : null;
              return origin == null
                  ? Collections.emptyIterator()
                  : List.of(corrected(entry, origin)).iterator();
            });
  }

  @Override
  public Iterable<Origin> skippedFrom(Origin row) {
    if (paths == null) {
      paths = readPaths();
    }
    Iterable<Key> flat = paths.list(Corrections.addressOf(row));
    return () ->
        Iterators.map(
            flat.iterator(),
            path ->
                new Origin(row.source(), row.row(), new Object[0], RecordPath.of(path.values())));
  }

  private TypedDiskMap<Key> readPaths() {
    TypedDiskMap<Key> read = scratch.map().typed(Codecs.KEY);
    forEachSkipped(
        (entry, origin) ->
            read.append(Corrections.addressOf(entry), new Key(RecordPath.flatten(origin.path()))));
    return read;
  }

  private void forEachSkipped(BiConsumer<ErrorEntry, Origin> action) {
    PieceTable.ERRORS
        .read(repository, basis.number, PieceTable.Address.START)
        .forEachRemaining(
            item -> {
              ErrorEntry entry = StoredError.entry(item);
              Origin origin = StoredError.origin(item, entry, sources);
              if (origin != null) {
                action.accept(entry, origin);
              }
            });
  }

  @Override
  public void requireCorrectionsUsed(Map<String, Set<String>> fieldsThatMatter) {
    if (corrections.size(Key.EMPTY) == 0) {
      return;
    }
    try (Scratch own = scratch.child()) {
      UnusedCorrections unused = new UnusedCorrections(own.map());
      forEachSkipped(
          (entry, origin) -> {
            Set<String> fields = fieldsThatMatter.get(entry.step());
            if (fields != null) {
              corrections
                  .list(Corrections.addressOf(entry))
                  .forEach(correction -> unused.note(entry, origin, correction, fields));
            }
          });
      unused.refuseAny();
    }
  }

  /** How many records have a correction, though an earlier replay has loaded them. */
  public long correctedInVain() {
    long left = corrections.size(Key.EMPTY);
    Iterator<PieceTable.Item> items =
        PieceTable.ERRORS.read(repository, basis.number, PieceTable.Address.START);
    while (left > 0 && items.hasNext()) {
      Key address = Corrections.addressOf(StoredError.entry(items.next()));
      // Several consumers may have listed one record.
      if (corrections.size(address) > 0 && !corrections.has(address)) {
        corrections.put(address, Key.EMPTY);
        left--;
      }
    }
    return left;
  }

  private DataRecord corrected(ErrorEntry entry, Origin origin) {
    Key address = Corrections.addressOf(entry);
    @Nullable Object[] values = origin.asRead();
    if (origin.isShortened()) {
      return new DataRecord(
          values,
          origin.unchecked(),
          new Fault(entry.code(), entry.field(), entry.value(), SHORTENED));
    }
    for (Key correction : corrections.list(address)) {
      int column = origin.source().columnIds().indexOf(String.valueOf(correction.values()[0]));
      if (column >= 0) {
        values[column] =
            correction.values()[1] instanceof Cell cell && cell.typed() == null
                ? new Cell(cell.text(), null, origin.source().spellings().get(column))
                : correction.values()[1];
      }
    }
    // Its cells may be in the wrong columns, until someone has vouched for them.
    return new DataRecord(
        values,
        origin,
        entry.code() == ErrorCode.MALFORMED_RECORD && corrections.size(address) == 0
            ? new Fault(entry.code(), null, entry.value(), entry.message())
            : null);
  }

  @Override
  public long received(String step) {
    return received.getOrDefault(step, 0L);
  }

  @Override
  public String fingerprint() {
    return basis.id;
  }
}
