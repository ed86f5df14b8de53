package dev.drover.consumer.table.write;

import dev.drover.consumer.table.merge.ReadBack;
import dev.drover.consumer.table.merge.RecordValidator;
import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.Count;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.record.row.RowLine;
import dev.drover.scratch.ChangeBlock;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.BulkLoad;
import dev.drover.sql.rows.RowLookup;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.Sequences;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.Method;
import dev.drover.step.sink.TableLoad;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fast way into a table while keys keep being new: nothing is read first, and a batch is sent
 * as it is. If the database has anything to say but that it left a row out, the batch is taken back
 * and written the careful way.
 */
final class BulkInserter {
  /** Past this many records, the journal keeps only an outline of each row that comes this way. */
  private static final long FULLY_JOURNALED = 10_240;

  /** A batch that is ready to be sent. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Parcel(
      List<Entry> admitted,
      List<@Nullable Object[]> rows,
      ByteBuffer lines,
      int[] checksums,
      @Nullable ChangeBlock journal) {}

  /**
   * A parcel that the server has had.
   *
   * @param refusals null if anything else was amiss
   * @param before null if the parcel is all that its transaction has written
   */
  record Sent(
      Parcel parcel, @Nullable List<BulkLoad.Refusal> refusals, RowStore.@Nullable Mark before) {}

  /** A parcel that stays in the table, and the reason for each row that was left out. */
  record Stored(Parcel parcel, Map<@Nullable Object[], String> refused) {
    boolean hasRefusals() {
      return parcel.rows().size() - refused.size() < parcel.admitted().size();
    }
  }

  private final TableLoad load;
  private final RecordValidator validator;
  private final BulkLoad bulkLoad;
  private final RowStore table;
  private final Sequences sequences;
  private final ReadBack readBack;

  /** The careful batches of new keys alone that must come before the next try. */
  private volatile long caution = 1;

  private long cautionAfterMiss = 1;
  private boolean hasSeenTable;

  private BulkInserter(
      TableLoad load,
      RecordValidator validator,
      BulkLoad bulkLoad,
      RowStore table,
      Sequences sequences) {
    this.load = load;
    this.validator = validator;
    this.bulkLoad = bulkLoad;
    this.table = table;
    this.sequences = sequences;
    this.readBack = new ReadBack(load);
  }

  /** The database must be able to refuse a known key, and a new one must need no other row. */
  static Optional<BulkInserter> of(
      TableLoad load, RecordValidator validator, RowStore table, Sequences sequences)
      throws SQLException {
    return load.method() != Method.UPDATE
            && !load.rejectsDuplicates()
            && load.table().period() == null
            && load.target().parent() < 0
            && (load.key().isEmpty() || load.table().isIndexed(load.key()))
        ? BulkLoad.into(table.references(), load.linked())
            .map(bulkLoad -> new BulkInserter(load, validator, bulkLoad, table, sequences))
        : Optional.empty();
  }

  /** A long load into an empty table has nothing to learn from a careful batch. */
  void lookAtTableBefore(List<Entry> batch) throws SQLException {
    if (!hasSeenTable
        && batch.size() == Chunk.MOST_RECORDS
        && (load.key().isEmpty()
            || table
                .references()
                .session()
                .list("SELECT 1 FROM " + load.table().sql() + " LIMIT 1", row -> 1)
                .isEmpty())) {
      caution = 0;
    }
    hasSeenTable = true;
  }

  void sawCarefulBatch(boolean hadKnownKeys) {
    caution = hadKnownKeys ? Math.max(1, caution) : Math.max(0, caution - 1);
  }

  boolean isWorthTrying(List<Entry> batch) {
    return caution == 0 && batch.get(batch.size() - 1).weight() < Chunk.MOST_BYTES;
  }

  /** May be called on any thread. */
  Parcel pack(List<Entry> batch) {
    List<Entry> admitted = new ArrayList<>(batch.size());
    List<@Nullable Object[]> rows = new ArrayList<>(batch.size());
    for (Entry arrived : batch) {
      Entry entry = validator.admit(arrived);
      admitted.add(entry);
      if (entry.isValid()) {
        rows.add(entry.values());
      }
    }
    RowLine lines = new RowLine(load.linked(), rows.size());
    int[] checksums = new int[rows.size()];
    Arrays.setAll(checksums, number -> lines.add(rows.get(number)));
    return new Parcel(admitted, rows, lines.lines(), checksums, journalOf(batch, rows, checksums));
  }

  /** Null unless it can be told without reading the rows back. */
  private @Nullable ChangeBlock journalOf(
      List<Entry> batch, List<@Nullable Object[]> rows, int[] checksums) {
    if (!load.journal() || readBack.isNeeded()) {
      return null;
    }
    List<Integer> key = load.journalKey();
    return batch.get(0).position() <= FULLY_JOURNALED || key.isEmpty()
        ? ChangeBlock.of(inserts(rows))
        : ChangeBlock.outlining(rows.stream().map(row -> Key.of(row, key)).toList(), checksums);
  }

  private static List<Change> inserts(List<@Nullable Object[]> rows) {
    return rows.stream().map(row -> new Change(null, row)).toList();
  }

  /** Whether a parcel may be sent where the rows before it cannot be seen yet. */
  boolean maySendAhead() {
    return !bulkLoad.mayReadRows();
  }

  /** May be called on any thread, with a connection of its own. */
  Sent send(Parcel parcel, RowStore through) throws SQLException {
    RowStore.Mark before = through.references().session().mayHaveWritten() ? through.mark() : null;
    try {
      return new Sent(
          parcel,
          bulkLoad.send(parcel.lines(), parcel.rows().size(), through).orElse(null),
          before);
    } catch (SQLException e) {
      requireNotPassing(e);
      return new Sent(parcel, null, before);
    }
  }

  /** Null if the parcel had to be taken back. */
  @Nullable Stored judge(Sent sent) throws SQLException {
    Map<@Nullable Object[], String> refused = refusedIn(sent);
    RowStore.Mark before = sent.before();
    if (refused == null) {
      if (before == null) {
        table.rollback();
      } else {
        before.rollBack();
      }
      cautionAfterMiss *= 2;
      caution = cautionAfterMiss;
    }
    if (before != null) {
      before.release();
    }
    return refused == null ? null : new Stored(sent.parcel(), refused);
  }

  /** The reason for each row that was left out, or null if that cannot be told. */
  private @Nullable Map<@Nullable Object[], String> refusedIn(Sent sent) throws SQLException {
    List<BulkLoad.Refusal> refusals = sent.refusals();
    try {
      return refusals == null
          ? null
          : refusals.isEmpty() ? Map.of() : blame(sent.parcel(), refusals);
    } catch (SQLException e) {
      requireNotPassing(e);
      return null;
    }
  }

  private void requireNotPassing(SQLException failure) throws SQLException {
    if (load.table().dialect().isPassing(failure)) {
      throw failure;
    }
  }

  /**
   * A refused row whose key is in the table might have passed as an update. Where the server names
   * no rows, those whose keys are missing are the ones.
   */
  private @Nullable Map<@Nullable Object[], String> blame(
      Parcel parcel, List<BulkLoad.Refusal> refusals) throws SQLException {
    boolean areNamed = refusals.get(0).row() >= 0;
    List<@Nullable Object[]> suspects =
        areNamed
            ? refusals.stream()
                .<@Nullable Object[]>map(refusal -> parcel.rows().get(refusal.row()))
                .toList()
            : parcel.rows();
    Set<Key> stored = new HashSet<>();
    if (!load.key().isEmpty()) {
      SqlTable keys = load.table().narrowedTo(load.key());
      new RowLookup(table.references().session(), keys)
          .find(
              keys.key(),
              suspects.stream().map(load::keyOf).distinct().toList(),
              (asked, row) -> stored.add(asked));
    }
    List<@Nullable Object[]> missing =
        suspects.stream().filter(row -> !stored.contains(load.keyOf(row))).toList();
    if (missing.size() != refusals.size()) {
      return null;
    }
    IdentityHashMap<@Nullable Object[], String> refused = new IdentityHashMap<>();
    missing.forEach(row -> refused.put(row, refusals.get(refused.size()).reason()));
    return refused;
  }

  void report(Stored kept, Effects effects) throws SQLException {
    Parcel parcel = kept.parcel();
    Map<@Nullable Object[], String> refused = kept.refused();
    for (Entry entry : parcel.admitted()) {
      String reason = refused.isEmpty() ? null : refused.get(entry.values());
      if (reason == null && entry.isValid()) {
        effects.accepted(entry, Count.INSERTED);
      } else {
        effects.refused(reason == null ? entry : entry.refusedByDatabase(reason));
      }
    }
    List<@Nullable Object[]> stored = parcel.rows();
    ChangeBlock journal = parcel.journal();
    if (!refused.isEmpty()) {
      int[] numbers =
          IntStream.range(0, stored.size())
              .filter(number -> !refused.containsKey(parcel.rows().get(number)))
              .toArray();
      stored = Arrays.stream(numbers).<@Nullable Object[]>mapToObj(parcel.rows()::get).toList();
      journal =
          journalOf(
              parcel.admitted(),
              stored,
              Arrays.stream(numbers).map(number -> parcel.checksums()[number]).toArray());
    }
    if (journal != null) {
      effects.changed(journal);
    } else if (load.journal()) {
      readBack.asStored(inserts(stored), table).forEach(effects::changed);
    }
    if (!sequences.isEmpty()) {
      sequences.pass(inserts(stored));
    }
  }
}
