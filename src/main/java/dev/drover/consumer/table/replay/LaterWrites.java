package dev.drover.consumer.table.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.consumer.table.undo.JournalReader;
import dev.drover.record.flow.Origin;
import dev.drover.record.row.Key;
import dev.drover.scratch.ChangeBlock;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.DiskMap;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.step.sink.JournalShape;
import dev.drover.step.sink.TableLoad;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of one table that are newer than the records of a replay. It is on disk. */
public final class LaterWrites {
  /** A run that may have written any row, since it has no journal to read. */
  private record Unknown(String run, boolean deleted) {}

  private final TableLoad load;
  private final List<Integer> tableIdentity;
  private final List<String> runs = new ArrayList<>();

  /** The run that wrote a row, by what the replay matches on. */
  private final TypedDiskMap<Long> byMatch;

  /** The same by the table's key, which is all that an outline has. */
  private final TypedDiskMap<Long> byTableKey;

  /**
   * For each earlier pass over the records: a row's last record, and each skipped record, by
   * position.
   */
  private final TypedDiskMap<Long> lastWriters;

  private final TypedDiskMap<Long> skipped;

  /**
   * For a snapshot, by key: the run that changed the version which was valid at the list's date.
   */
  private final TypedDiskMap<Long> atListDate;

  private final List<Long> passes = new ArrayList<>();
  private @Nullable Unknown unknown;

  public LaterWrites(TableLoad load, Scratch scratch) {
    DiskMap map = scratch.map();
    this.load = load;
    this.tableIdentity = load.table().identity(load.table().key());
    this.byMatch = map.typed(Codecs.NUMBER);
    this.byTableKey = map.typed(Codecs.NUMBER);
    this.lastWriters = map.typed(Codecs.NUMBER);
    this.skipped = map.typed(Codecs.NUMBER);
    this.atListDate = map.typed(Codecs.NUMBER);
  }

  /** Takes a step of a later run. The shape is null if it kept no journal. */
  public void addJournal(
      String run, @Nullable JournalShape shape, Iterator<byte[]> blocks, boolean deleted) {
    JournalReader reader = shape == null ? null : new JournalReader(load.table(), shape);
    if (shape == null
        || reader == null
        || !(shape.rowKey().isEmpty()
            ? shape.fields().stream().allMatch(load.table().fields()::has)
            : reader.fits())) {
      unknown = unknown != null && unknown.deleted() ? unknown : new Unknown(run, deleted);
      return;
    }
    long number = runs.size();
    runs.add(run);
    blocks.forEachRemaining(
        block -> {
          boolean isOutline = ChangeBlock.isOutline(block);
          for (JournalReader.Recorded recorded : reader.read(block)) {
            @Nullable Object[] before = recorded.change().before();
            if (before != null
                && load.versioning().isSnapshot()
                && load.periodOf(before).includes(load.versioning().moment())) {
              atListDate.put(load.keyOf(before), number);
            }
            Stream.of(recorded.change().before(), recorded.change().after())
                .filter(Objects::nonNull)
                .forEach(
                    row -> {
                      if (isOutline) {
                        byTableKey.put(Key.of(row, tableIdentity), number);
                      } else {
                        byMatch.put(load.identityOf(row), number);
                      }
                    });
          }
        });
  }

  /**
   * Takes the notes of the replayed load, or of an earlier replay. False if no record in it came
   * after a skipped one of its key, so that {@link #addSkipped} is not needed.
   */
  public boolean addNotes(long pass, Iterator<Key> notes) {
    boolean found = false;
    while (notes.hasNext()) {
      @Nullable Object[] note = notes.next().values();
      if (RepeatedKeys.NOTE.equals(note[0])) {
        found = true;
        // The last part is the note's transaction.
        Key row = new Key(Arrays.copyOfRange(note, 2, note.length - 1)).plus(pass);
        lastWriters.put(
            row,
            Math.max((Long) requireNonNull(note[1]), requireNonNullElse(lastWriters.get(row), 0L)));
      }
    }
    if (found) {
      passes.add(pass);
    }
    return found;
  }

  public void addSkipped(long pass, String source, @Nullable String file, long row, long position) {
    skipped.put(Key.of(pass).plus(source).plus(file).plus(row), position);
  }

  boolean isEmpty() {
    return runs.isEmpty() && passes.isEmpty() && unknown == null;
  }

  /** Why a key that has no version at its list's date may not get one, or null. */
  @Nullable String withdrawalOf(Key key) {
    Long run = atListDate.get(key);
    return run == null
        ? null
        : "The later run %s has closed %s.".formatted(runs.get(run.intValue()), key);
  }

  boolean isIncomplete() {
    return unknown != null;
  }

  /**
   * Why that record may not change this row, or null. A row that is not stored may have been
   * deleted.
   */
  @Nullable String objection(Origin record, @Nullable Object[] row, boolean isStored) {
    Key identity = load.identityOf(row);
    Long run = byMatch.get(identity);
    run = run == null && isStored ? byTableKey.get(Key.of(row, tableIdentity)) : run;
    if (run != null) {
      return "The later run %s has %s %s."
          .formatted(runs.get(run.intValue()), isStored ? "written" : "deleted", load.keyOf(row));
    }
    for (long pass : passes) {
      Long writer = lastWriters.get(identity.plus(pass));
      Long position =
          skipped.get(
              Key.of(pass)
                  .plus(record.source().step())
                  .plus(record.source().file())
                  .plus(record.row()));
      if (writer != null && position != null && writer > position) {
        return "A later record of the same input has written %s.".formatted(load.keyOf(row));
      }
    }
    return unknown != null && (isStored || unknown.deleted())
        ? "The later run %s has no journal to read, and may have %s %s."
            .formatted(unknown.run(), isStored ? "written" : "deleted", load.keyOf(row))
        : null;
  }
}
