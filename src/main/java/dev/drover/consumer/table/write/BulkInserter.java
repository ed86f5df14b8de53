package dev.drover.consumer.table.write;

import dev.drover.consumer.table.merge.ReadBack;
import dev.drover.consumer.table.merge.RecordValidator;
import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.Count;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.record.row.RowLine;
import dev.drover.scratch.ChangeBlock;
import dev.drover.sql.Session;
import dev.drover.sql.rows.LocalLoad;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.Method;
import dev.drover.step.sink.TableLoad;
import java.io.ByteArrayOutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The fast way into a table while keys keep being new: nothing is read first, and a batch is sent
 * as it is. If the database has anything to say but that it left a row out, the batch is taken back
 * and written the careful way.
 */
public final class BulkInserter {
  /** Past this many records, the journal keeps only an outline of each row that comes this way. */
  private static final long FULLY_JOURNALED = 10_240;

  /** A batch that is ready to be sent. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Parcel(
      List<Entry> admitted,
      List<@Nullable Object[]> rows,
      byte[] encoded,
      @Nullable ChangeBlock journal) {}

  private final TableLoad load;
  private final RecordValidator validator;
  private final LocalLoad localLoad;
  private final ReadBack readBack;
  private final Map<Long, Parcel> packedAhead = new ConcurrentHashMap<>();

  /** The careful batches of new keys alone that must come before the next try. */
  private volatile long caution = 1;

  private long cautionAfterMiss = 1;

  public BulkInserter(TableLoad load, RecordValidator validator) {
    this.load = load;
    this.validator = validator;
    this.localLoad = new LocalLoad(load.table(), load.linked());
    this.readBack = new ReadBack(load);
  }

  /** The database must be able to refuse a known key, and a new one must need no other row. */
  public static boolean suits(TableLoad load, Session session) throws SQLException {
    return load.method() != Method.UPDATE
        && load.table().period() == null
        && load.target().parent() < 0
        && (load.key().isEmpty() || load.table().isIndexed(load.key()))
        && LocalLoad.suits(session, load.table(), load.linked());
  }

  /** May be called on another thread than the rest. */
  public void expect(List<Entry> batch) {
    if (isWorthTrying(batch)) {
      packedAhead.put(batch.get(0).position(), pack(batch));
    }
  }

  public void sawCarefulBatch(boolean hadKnownKeys) {
    caution = hadKnownKeys ? Math.max(1, caution) : Math.max(0, caution - 1);
  }

  private boolean isWorthTrying(List<Entry> batch) {
    return caution == 0 && batch.get(batch.size() - 1).weight() < Chunk.MOST_BYTES;
  }

  private Parcel pack(List<Entry> batch) {
    List<Entry> admitted = new ArrayList<>(batch.size());
    List<@Nullable Object[]> rows = new ArrayList<>(batch.size());
    for (Entry arrived : batch) {
      Entry entry = validator.admit(arrived);
      admitted.add(entry);
      if (entry.isValid()) {
        rows.add(entry.values());
      }
    }
    RowLine lines = new RowLine(load.linked());
    ByteArrayOutputStream encoded =
        new ByteArrayOutputStream(16 * rows.size() * load.linked().size());
    int[] checksums = new int[rows.size()];
    for (int number = 0; number < checksums.length; number++) {
      byte[] line = lines.of(rows.get(number));
      encoded.writeBytes(line);
      checksums[number] = RowLine.checksum(line);
    }
    return new Parcel(
        admitted,
        rows,
        encoded.toByteArray(),
        !load.journal() || readBack.isNeeded()
            ? null
            : batch.get(0).position() <= FULLY_JOURNALED || load.journalKey().isEmpty()
                ? ChangeBlock.of(inserts(rows))
                : ChangeBlock.outlining(
                    rows.stream().map(row -> Key.of(row, load.journalKey())).toList(), checksums));
  }

  private static List<Change> inserts(List<@Nullable Object[]> rows) {
    return rows.stream().map(row -> new Change(null, row)).toList();
  }

  /** False if the batch is still to be written. */
  public boolean write(List<Entry> batch, Session session, RowStore table, Effects effects)
      throws SQLException {
    Parcel ready = packedAhead.remove(batch.get(0).position());
    // Those of transactions that were passed over.
    packedAhead.keySet().removeIf(position -> position < batch.get(0).position());
    if (!isWorthTrying(batch)) {
      return false;
    }
    Parcel parcel = ready == null || ready.admitted().size() != batch.size() ? pack(batch) : ready;
    RowStore.Mark before = table.mark();
    Map<@Nullable Object[], String> refused = send(parcel, session, table);
    if (refused == null) {
      before.rollBack();
      cautionAfterMiss *= 2;
      caution = cautionAfterMiss;
    } else {
      report(parcel, refused, table, effects);
    }
    before.release();
    return refused != null;
  }

  /** The reason for each row that was left out, or null if that cannot be told. */
  private @Nullable Map<@Nullable Object[], String> send(
      Parcel parcel, Session session, RowStore table) throws SQLException {
    try {
      List<String> reasons =
          localLoad.send(session, parcel.encoded(), parcel.rows().size()).orElse(null);
      return reasons == null
          ? null
          : reasons.isEmpty()
              ? Map.of()
              : load.key().isEmpty() ? null : blame(parcel, reasons, table);
    } catch (SQLException e) {
      if (session.dialect().isPassing(e)) {
        throw e;
      }
      return null;
    }
  }

  /**
   * By what is missing, since the row numbers in a load's warnings do not count the rows left out
   * before.
   */
  private @Nullable Map<@Nullable Object[], String> blame(
      Parcel parcel, List<String> reasons, RowStore table) throws SQLException {
    Set<Key> stored = new HashSet<>();
    table.find(
        load.key(),
        parcel.rows().stream().map(load::keyOf).distinct().toList(),
        (asked, row) -> stored.add(asked));
    List<@Nullable Object[]> missing =
        parcel.rows().stream().filter(row -> !stored.contains(load.keyOf(row))).toList();
    if (missing.size() != reasons.size()) {
      return null;
    }
    IdentityHashMap<@Nullable Object[], String> refused = new IdentityHashMap<>();
    missing.forEach(row -> refused.put(row, reasons.get(refused.size())));
    return refused;
  }

  private void report(
      Parcel parcel, Map<@Nullable Object[], String> refused, RowStore table, Effects effects)
      throws SQLException {
    for (Entry entry : parcel.admitted()) {
      String reason = refused.isEmpty() ? null : refused.get(entry.values());
      if (reason == null && entry.isValid()) {
        effects.accepted(entry, Count.INSERTED);
      } else {
        effects.refused(reason == null ? entry : entry.refusedByDatabase(reason));
      }
    }
    if (parcel.journal() != null && refused.isEmpty()) {
      effects.changed(parcel.journal());
    } else if (load.journal()) {
      readBack
          .asStored(
              inserts(parcel.rows().stream().filter(row -> !refused.containsKey(row)).toList()),
              table)
          .forEach(effects::changed);
    }
  }
}
