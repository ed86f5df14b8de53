package dev.drover.consumer.table.write;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.table.merge.RecordValidator;
import dev.drover.consumer.table.merge.RowView;
import dev.drover.consumer.table.write.ExpectedBatches.Batch;
import dev.drover.record.row.Key;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.Sequences;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends each batch the fast way or the careful way, and does what it can for a batch before its
 * turn: its lines are packed on the reading thread, and while the transaction before it commits, a
 * {@link HeadStart} sends them, or reads the rows of its keys.
 */
public final class BatchRouter implements AutoCloseable {
  /** Rows that were read longer ago are read again: others may have changed them. */
  private static final Duration FRESH = Duration.ofMillis(250);

  /** Writes the batch with a {@link BatchWriter}. */
  public interface CarefulWay {
    WrittenBatch write(@Nullable RowView stored) throws SQLException;
  }

  /** What a head start has done, which is one of the two, and when it was done. */
  private record Begun(BulkInserter.@Nullable Sent sent, @Nullable RowView rows, Instant time) {}

  private final TableLoad load;
  private final RowStore table;
  private final @Nullable BulkInserter inserter;
  private final HeadStart<Begun> headStart;
  private final boolean readsAhead;
  private final ExpectedBatches expected;
  private @Nullable Begun adopted;

  /** By the last careful batch, which had not committed when the next one's rows were read. */
  private List<Key> changedKeys = List.of();

  /** Takes the tag that the table's session has. A dry run has the careful way alone. */
  public BatchRouter(
      TableLoad load,
      RecordValidator validator,
      RowStore table,
      Sequences sequences,
      String tag,
      boolean isDryRun)
      throws SQLException {
    this.load = load;
    this.table = table;
    this.inserter =
        isDryRun ? null : BulkInserter.of(load, validator, table, sequences).orElse(null);
    this.expected = new ExpectedBatches(inserter);
    this.headStart = new HeadStart<>(load, table.references().session(), tag);
    // Then a batch changes no rows but those of its own keys, unless a foreign key does.
    this.readsAhead =
        !isDryRun
            && load.table().plain()
            && load.table().period() == null
            && load.target().parent() < 0
            && !load.key().isEmpty()
            && load.table().comparesExactly(load.key());
  }

  /** May be called on another thread than the rest. */
  public void expect(Iterable<Entry> entries, boolean isTransaction) {
    expected.add(entries, isTransaction);
  }

  /** At the start of a transaction, which may have begun already. */
  public void adoptHeadStart() {
    adopted = headStart.adopt().orElse(null);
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
    WrittenBatch written = careful.write(begun == null ? null : stillTrueOf(begun));
    changedKeys = written.changedKeys();
    if (inserter != null) {
      inserter.sawCarefulBatch(written.sawKnownKeys());
    }
    // Not before now, since this batch may have waited for someone who changes the next one's rows.
    if (next != null
        && requireNonNull(own).isFirst()
        && !written.hasCascaded()
        && (inserter == null || written.sawKnownKeys())) {
      readAhead(next);
    }
  }

  private @Nullable RowView stillTrueOf(Begun begun) {
    RowView rows = begun.rows();
    if (rows == null || begun.time().plus(FRESH).isBefore(Instant.now())) {
      return null;
    }
    rows.forget(changedKeys);
    return rows;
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
        ? inserter.send(own == null ? inserter.pack(batch) : own.packedBy(inserter), table)
        : null;
  }

  private void sendAhead(Batch next) throws SQLException {
    BulkInserter bulk = requireNonNull(inserter);
    if (bulk.maySendAhead() && bulk.isWorthTrying(next.entries())) {
      headStart.begin(
          spare -> new Begun(bulk.send(next.packedBy(bulk), spare), null, Instant.now()));
    }
  }

  private void readAhead(Batch next) throws SQLException {
    if (readsAhead) {
      headStart.begin(
          spare ->
              new Begun(
                  null, RowView.readAhead(load, table, spare, next.entries()), Instant.now()));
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
