package dev.drover.consumer.table.merge;

import dev.drover.record.ErrorCode;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Under {@code duplicates: reject}, the first record of each key, be it valid or not. It goes by
 * positions, so a transaction that is tried again needs no rollback.
 */
public final class GivenKeys {
  private final TableLoad load;
  private final TypedDiskMap<Long> firsts;
  private final String keyMark;
  private final String duplicateMark;

  GivenKeys(TableLoad load, Scratch scratch) {
    this.load = load;
    this.firsts = scratch.map().typed(Codecs.NUMBER);
    this.keyMark = load.step() + "#key";
    this.duplicateMark = load.step() + "#duplicate";
  }

  /** Notes its key. Gives the entry, refused if the key has come before. */
  Entry admit(Entry entry, RowView view) throws SQLException {
    if (!load.rejectsDuplicates()) {
      return entry;
    }
    Key key = load.keyOf(entry.values());
    Key identity = load.identityOf(entry.values());
    long checksum = key.isKnown() ? identity.toString().hashCode() : Long.MIN_VALUE;
    Entry marked =
        new Entry(entry.position(), entry.record().marked(keyMark, checksum), entry.values());
    boolean isRepeated = key.isKnown() && note(identity, entry);
    if (!entry.isValid()) {
      return marked;
    }
    // In a replay it comes alone. A key that has been corrected may be one that the run loaded.
    boolean isCorrected = !Objects.equals(marked.record().origin().markOf(keyMark), checksum);

    if (isCorrected && !view.rows(key, load.periodOf(entry.values())).isEmpty()) {
      return refused(
          marked,
          "The corrected key %s is in the target, and may have come from this input. Correct it again, or load the record in a run of its own."
              .formatted(identity));
    }
    if (!load.table().comparesExactly(load.key())) {
      // The database may know it under another spelling.
      if (load.target().isDictionary()) {
        isRepeated |= note(load.identityOf(view.respelt(entry).values()), entry);
      } else {
        for (@Nullable Object[] row : view.rows(key, Period.ALWAYS)) {
          isRepeated |= note(load.identityOf(row), entry);
        }
      }
    }
    return isRepeated || (!isCorrected && entry.record().origin().markOf(duplicateMark) != null)
        ? refused(
            new Entry(entry.position(), marked.record().marked(duplicateMark, 0), entry.values()),
            "An earlier record of this input has the key %s too. Remove one of them, or correct its key."
                .formatted(identity))
        : marked;
  }

  private Entry refused(Entry entry, String why) {
    return entry.refused(ErrorCode.DUPLICATE_KEY, load.table().fields(), load.key().get(0), why);
  }

  /** For a record of an earlier attempt. */
  public void restore(Entry entry, RowStore rows) throws SQLException {
    admit(entry, new RowView(load, rows, false, Long.MAX_VALUE));
  }

  private boolean note(Key identity, Entry entry) {
    Long first = firsts.get(identity);
    if (first == null || first > entry.position()) {
      firsts.put(identity, entry.position());
    }
    return first != null && first < entry.position();
  }
}
