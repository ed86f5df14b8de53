package dev.drover.consumer.table.delete;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.consumer.table.lists.LaterLists;
import dev.drover.consumer.table.merge.Cuts;
import dev.drover.consumer.table.merge.ReadBack;
import dev.drover.consumer.table.merge.WholeHistory;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Iterators;
import dev.drover.record.flow.Origin;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.DiskMap;
import dev.drover.scratch.Spool;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.Workspace;
import dev.drover.step.sink.CountOrShare;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The end of {@code replace-all} and {@code closeMissing}: what the input lacked, and the guards on
 * it.
 */
public final class MissingKeys {
  private static final long LEAST_DELETES_BY_DEFAULT = 100;

  private static final String ROWS_AT_START = "rows";

  private final TableLoad load;
  private final LaterLists later;
  private final Removal removal;
  private final TypedDiskMap<Long> seen;
  private final TypedDiskMap<Long> skipped;

  /** Keys whose stored spelling only the database knows. */
  private final TypedDiskMap<Key> inexact;

  private final boolean exact;
  private long rowsAtStart;
  private @Nullable Origin keyless;

  public MissingKeys(TableLoad load, LaterLists later, Workspace workspace) {
    DiskMap map = workspace.scratch().map();
    this.load = load;
    this.later = later;
    this.removal = new Removal(load, workspace);
    this.seen = map.typed(Codecs.NUMBER);
    this.skipped = map.typed(Codecs.NUMBER);
    this.inexact = map.typed(Codecs.KEY);
    this.exact = load.table().comparesExactly(load.key());
  }

  /** Takes the span of a snapshot's list, as {@link #run} does. */
  public void open(RowStore table, @Nullable Period listSpan) throws SQLException {
    if (needsRowsAtStart()) {
      rowsAtStart = table.count(removal.candidates(Closing.of(load.versioning(), listSpan, later)));
    }
  }

  /** Begins a transaction. A later attempt could only count the rows as this one has left them. */
  public void noteRowsAtStart(Effects effects) {
    if (needsRowsAtStart()) {
      effects.note(Key.of(ROWS_AT_START).plus(rowsAtStart));
    }
    if (load.versioning().displaces()) {
      effects.limitDisplaced(
          versions ->
              excess(versions)
                  .ifPresent(
                      why -> {
                        throw new DroverException(
                            ErrorCode.DELETE_UNSAFE,
                            "The transaction was rolled back, because its periods would delete versions of %s. %s, and run again."
                                .formatted(load.target().id(), why));
                      }));
    }
  }

  private boolean needsRowsAtStart() {
    return (load.sweeps() || load.versioning().displaces())
        && (load.maxDeletes() == null || load.maxDeletes().isShare());
  }

  /** Why so many rows may not go. */
  private Optional<String> excess(long rows) {
    CountOrShare limit =
        requireNonNullElse(
            load.maxDeletes(),
            CountOrShare.count(Math.max(LEAST_DELETES_BY_DEFAULT, rowsAtStart / 2)));
    return rows <= limit.of(rowsAtStart)
        ? Optional.empty()
        : Optional.of(
            "%d rows would go, which is more than maxDeletes (%s%s). Check that the input is complete, or raise the limit"
                .formatted(
                    rows,
                    limit,
                    load.maxDeletes() == null ? ", by default half of the rows or 100" : ""));
  }

  public void resume(Key note) {
    if (ROWS_AT_START.equals(note.values()[0])) {
      rowsAtStart = (Long) requireNonNull(note.values()[1]);
    }
  }

  /** Takes every entry, whatever becomes of it. */
  public void see(Entry entry) {
    if (!load.sweeps()) {
      return;
    }
    Key key = load.keyOf(entry.values());
    if (!key.isKnown()) {
      keyless = requireNonNullElse(keyless, entry.record().origin());
    } else if (exact) {
      seen.put(key, 0L);
    } else {
      inexact.append(Key.EMPTY, key);
    }
  }

  /** Its element keeps the versions that the input does not repeat. */
  public void leaveOut(Entry entry) {
    if (load.sweeps() && load.table().period() != null && load.keyOf(entry.values()).isKnown()) {
      skipped.put(load.keyOf(entry.values()), 0L);
    }
  }

  public void requireWholeInput(Sink.Ending ending) {
    if (keyless != null) {
      throw unsafe(
          "The key of the record at %s could not be read, so any row might be its. Fix that record"
              .formatted(keyless.describe()));
    } else if (ending.lostRecords()) {
      throw unsafe(
          "Bad records were skipped or went another way before this step, so any row might be"
              + " theirs. Fix those records");
    }
  }

  /** Takes the number of versions that records have displaced already. */
  public void run(
      RowStore table,
      WholeHistory history,
      @Nullable Period listSpan,
      long displaced,
      Effects effects)
      throws SQLException {
    Closing closing = Closing.of(load.versioning(), listSpan, later);
    for (List<Key> keys :
        Iterators.batches(inexact.list(Key.EMPTY), key -> Values.weight(key.values()))) {
      resolve(table, keys);
    }
    Spool<Change> changes =
        removal.find(
            table,
            row ->
                history.applies()
                    ? !history.has(row) && !skipped.has(load.keyOf(row))
                    : !seen.has(load.keyOf(row)),
            closing);
    excess(displaced + effects.displacedInRun() + changes.size())
        .ifPresent(
            why -> {
              throw unsafe(why);
            });

    Cuts cuts = new Cuts(load);
    ReadBack readBack = new ReadBack(load);
    for (List<Change> listed : Iterators.batches(changes, Change::weight)) {
      List<Change> batch = new ArrayList<>();
      for (Change change : listed) {
        @Nullable Object[] row = requireNonNull(change.before());
        batch.addAll(
            change.after() == null
                ? List.of(change)
                : cuts.leave(row, load.periodOf(row).outside(closing.removedFrom(row))));
      }
      table.apply(batch);
      for (Change change : readBack.asStored(batch, table)) {
        effects.changed(change);
        if (change.before() != null) {
          effects.counted(change.after() == null ? Count.DELETED : Count.CLOSED, 1);
        }
      }
    }
    changes.clear();
  }

  private void resolve(RowStore table, List<Key> keys) throws SQLException {
    RowStore.Mark before = table.mark();
    try {
      table.find(
          load.key(),
          keys.stream().distinct().toList(),
          (asked, row) -> {
            seen.put(load.keyOf(row), 0L);
            if (skipped.has(asked)) {
              skipped.put(load.keyOf(row), 0L);
            }
          });
    } catch (SQLException e) {
      if (!load.table().dialect().blamesRecord(e)) {
        throw e;
      }
      // A key that the column cannot even be compared with is in no row.
      before.rollBack();
      if (keys.size() > 1) {
        resolve(table, keys.subList(0, keys.size() / 2));
        resolve(table, keys.subList(keys.size() / 2, keys.size()));
      }
    }
    before.release();
  }

  private DroverException unsafe(String why) {
    return new DroverException(
        ErrorCode.DELETE_UNSAFE,
        "Nothing was %s in %s. %s, and run again."
            .formatted(load.versioning().closes() ? "closed" : "deleted", load.target().id(), why));
  }
}
