package dev.drover.consumer.table.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.drover.consumer.table.merge.RecordValidator;
import dev.drover.consumer.table.merge.RowView;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Key;
import dev.drover.sql.catalog.TableStamp;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.Sequences;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Sends each batch the fast way or the careful way, and does what it can for a batch before its
 * turn: its lines are packed on the reading thread, and while the transaction before it commits, a
 * {@link HeadStart} sends them, or reads the rows of its keys.
 */
public final class BatchRouter implements AutoCloseable {
  /** Writes the batch with a {@link BatchWriter}. */
  public interface CarefulWay {
    BatchWriter.Written write(@Nullable ReadAhead read) throws SQLException;
  }

  /** The stored rows of a batch's keys, and the stamp of the table that they are from. */
  public record ReadAhead(RowView rows, Optional<TableStamp> stamp) {}

  /** A batch whose turn is still to come, and whether a transaction starts and ends with it. */
  private record Expected(
      List<Entry> batch, boolean isFirst, boolean isLast, BulkInserter.@Nullable Parcel parcel) {}

  /** What a head start has done: one of the two. */
  private record Begun(BulkInserter.@Nullable Sent sent, @Nullable ReadAhead read) {}

  private final TableLoad load;
  private final RowStore table;
  private final @Nullable BulkInserter inserter;
  private final HeadStart<Begun> headStart;
  private final boolean readsAhead;
  private final ConcurrentNavigableMap<Long, Expected> expected = new ConcurrentSkipListMap<>();
  private @Nullable Begun adopted;
  private boolean staysCareful;

  /** By the last careful batch, while the next one's rows were read. */
  private List<Key> changedKeys = List.of();

  /** Takes the tag that the table's session has. */
  public BatchRouter(
      TableLoad load, RecordValidator validator, RowStore table, Sequences sequences, String tag)
      throws SQLException {
    this.load = load;
    this.table = table;
    this.inserter = BulkInserter.of(load, validator, table, sequences).orElse(null);
    this.headStart = new HeadStart<>(load, table.references().session(), tag);
    // Then a batch changes no rows but those of its own keys, unless a foreign key does.
    this.readsAhead =
        load.table().plain()
            && load.table().period() == null
            && load.target().parent() < 0
            && !load.key().isEmpty()
            && load.table().comparesExactly(load.key());
  }

  /** May be called on another thread than the rest. */
  public void expect(Iterable<Entry> entries, boolean isTransaction) {
    Iterator<List<Entry>> batches = Iterators.batches(entries, Entry::weight).iterator();
    for (boolean isFirst = isTransaction; batches.hasNext(); isFirst = false) {
      List<Entry> batch = batches.next();
      expected.put(
          batch.get(0).position(),
          new Expected(
              batch,
              isFirst,
              isTransaction && !batches.hasNext(),
              inserter != null && inserter.isWorthTrying(batch) ? inserter.pack(batch) : null));
    }
  }

  /** At the start of a transaction. True if it has begun already. */
  public boolean adoptHeadStart() {
    adopted = headStart.adopt().orElse(null);
    return adopted != null;
  }

  /** With {@code mayOverlap}, the next transaction may begin before this one has committed. */
  public void write(List<Entry> batch, boolean mayOverlap, Effects effects, CarefulWay careful)
      throws SQLException {
    Expected own = takeExpected(batch);
    Begun begun = own == null ? null : adopted;
    if (adopted != null && begun == null) {
      table.rollback();
    }
    adopted = null;
    Expected next =
        mayOverlap && own != null && own.isLast()
            ? expected.get(batch.get(batch.size() - 1).position() + 1)
            : null;
    BulkInserter.Sent sent = begun == null ? send(batch, own) : begun.sent();
    BulkInserter.Stored stored = sent == null ? null : requireNonNull(inserter).judge(sent);
    if (stored != null) {
      if (next != null && !(effects.refusalSpoils() && stored.hasRefusals())) {
        sendAhead(next);
      }
      requireNonNull(inserter).report(stored, effects);
      return;
    }
    writeCarefully(
        careful, begun == null ? null : begun.read(), own != null && own.isFirst() ? next : null);
  }

  private void writeCarefully(CarefulWay careful, @Nullable ReadAhead read, @Nullable Expected next)
      throws SQLException {
    if (read != null) {
      read.rows().forget(changedKeys);
    }
    // Only a transaction that holds the table already starts the next early: DDL could come
    // between.
    boolean startsEarly = read != null && staysCareful;
    if (startsEarly) {
      readAhead(next);
    }
    BatchWriter.Written written = careful.write(read);
    changedKeys = written.keys();
    if (inserter != null) {
      inserter.sawCarefulBatch(written.sawKnownKeys());
    }
    staysCareful = inserter == null || written.sawKnownKeys();
    if (written.mayHaveChangedOthers()) {
      headStart.abandon();
    } else if (!startsEarly && staysCareful) {
      readAhead(next);
    }
  }

  /** For a batch that is written without it. */
  public void passOver(List<Entry> batch) {
    takeExpected(batch);
  }

  /** Null if it is not the very batch that was expected: a replay may have refused some of it. */
  private @Nullable Expected takeExpected(List<Entry> batch) {

    Map<Long, Expected> due = expected.headMap(batch.get(0).position(), true);
    Expected own = due.get(batch.get(0).position());
    due.clear();
    return own != null && own.batch().equals(batch) ? own : null;
  }

  private BulkInserter.@Nullable Sent send(List<Entry> batch, @Nullable Expected own)
      throws SQLException {
    if (inserter == null) {
      return null;
    }
    inserter.lookAtTableBefore(batch);
    return inserter.isWorthTrying(batch)
        ? inserter.send(
            own == null || own.parcel() == null ? inserter.pack(batch) : own.parcel(), table)
        : null;
  }

  private void sendAhead(Expected next) throws SQLException {
    BulkInserter bulk = requireNonNull(inserter);
    if (bulk.maySendAhead() && bulk.isWorthTrying(next.batch())) {
      headStart.begin(
          spare ->
              new Begun(
                  bulk.send(
                      requireNonNullElseGet(next.parcel(), () -> bulk.pack(next.batch())), spare),
                  null));
    }
  }

  private void readAhead(@Nullable Expected next) throws SQLException {
    if (readsAhead && next != null) {
      headStart.begin(
          spare ->
              new Begun(
                  null,
                  new ReadAhead(
                      RowView.readAhead(load, table, spare, next.batch()),
                      TableStamp.of(spare.references().session(), load.table()))));
    }
  }

  public void rollBack() {
    adopted = null;
    headStart.abandon();
  }

  @Override
  public void close() {
    headStart.close();
  }
}
