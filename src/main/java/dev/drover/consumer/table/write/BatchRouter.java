package dev.drover.consumer.table.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.drover.consumer.table.merge.RecordValidator;
import dev.drover.consumer.table.merge.RowView;
import dev.drover.consumer.table.write.ExpectedBatches.Batch;
import dev.drover.record.row.Key;
import dev.drover.sql.catalog.TableStamp;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.Sequences;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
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

  /** What a head start has done: one of the two. */
  private record Begun(BulkInserter.@Nullable Sent sent, @Nullable ReadAhead read) {}

  private final TableLoad load;
  private final RowStore table;
  private final @Nullable BulkInserter inserter;
  private final HeadStart<Begun> headStart;
  private final boolean readsAhead;
  private final ExpectedBatches expected;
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
    this.expected = new ExpectedBatches(inserter);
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
    expected.add(entries, isTransaction);
  }

  /** At the start of a transaction. True if it has begun already. */
  public boolean adoptHeadStart() {
    adopted = headStart.adopt().orElse(null);
    return adopted != null;
  }

  /** With {@code mayOverlap}, the next transaction may begin before this one has committed. */
  public void write(List<Entry> batch, boolean mayOverlap, Effects effects, CarefulWay careful)
      throws SQLException {
    Batch own = expected.take(batch);
    Begun begun = own == null ? null : adopted;
    if (adopted != null && begun == null) {
      table.rollback();
    }
    adopted = null;
    Batch next = mayOverlap && own != null ? expected.after(own) : null;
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

  private void writeCarefully(CarefulWay careful, @Nullable ReadAhead read, @Nullable Batch next)
      throws SQLException {
    if (read != null) {
      read.rows().forget(changedKeys);
    }
    // Unless this transaction holds the table already, DDL could queue between the two.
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
    expected.take(batch);
  }

  private BulkInserter.@Nullable Sent send(List<Entry> batch, @Nullable Batch own)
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

  private void sendAhead(Batch next) throws SQLException {
    BulkInserter bulk = requireNonNull(inserter);
    if (bulk.maySendAhead() && bulk.isWorthTrying(next.entries())) {
      headStart.begin(
          spare ->
              new Begun(
                  bulk.send(
                      requireNonNullElseGet(next.parcel(), () -> bulk.pack(next.entries())), spare),
                  null));
    }
  }

  private void readAhead(@Nullable Batch next) throws SQLException {
    if (readsAhead && next != null) {
      headStart.begin(
          spare ->
              new Begun(
                  null,
                  new ReadAhead(
                      RowView.readAhead(load, table, spare, next.entries()),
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
