package dev.drover.transformer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.drover.plan.Replay;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Values;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Iterators;
import dev.drover.record.flow.Origin;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * Lets a replay pass a step that makes several records of one. Each notes which of them it is, and
 * in a replay gives only itself again, since the others are loaded or are skipped on their own. It
 * is refused if one that is loaded has changed, for that change would be lost.
 */
public final class Siblings {
  /** Of the records that one record gives. */
  public interface Family {
    /** How many places it has. */
    long size();

    /** Whether there is a record at this place, from 0. */
    default boolean gives(long index) {
      return true;
    }

    /** Differs if what is at this place has changed. */
    long checksum(long index);

    void emit(long index, DataRecord marked);

    /** Takes a record whose siblings are not what they were. */
    void refuse(DataRecord record);

    /** Takes a record that has nothing at its place any more. */
    default void leaveOut(DataRecord record) {
      refuse(record);
    }
  }

  /** The siblings of a family follow each other, and would each work it out again. */
  private record Verdict(List<Object> about, long total, boolean isStill) {}

  private final String step;
  private final @Nullable Replay replay;
  private final String indexMark;
  private final String ownMark;
  private final String totalMark;
  private @Nullable Verdict last;

  Siblings(String step, @Nullable Replay replay) {
    this.step = step;
    this.replay = replay;
    this.indexMark = step + "#index";
    this.ownMark = step + "#own";
    this.totalMark = step + "#total";
  }

  /** Of these values at this place. It is stored with a skipped record. */
  public static long checksum(long index, @Nullable Object... values) {
    long sum = index;
    for (Object value : values) {
      String text = Values.textOrNull(value);
      sum = sum * 31 + (text == null ? 1 : MurmurHash3.hash128x64(text.getBytes(UTF_8))[0]);
      sum = (sum ^ (sum >>> 29)) * 0x9E3779B97F4A7C15L;
    }
    return sum;
  }

  /** The name of a further mark of this step. */
  public String markFor(String what) {
    return step + "#" + what;
  }

  public boolean isReplay() {
    return replay != null;
  }

  /** For a record that is bad already, or gives none. A replay may make any number of it. */
  public DataRecord bad(DataRecord record) {
    return record.marked(step, 0);
  }

  /** Whether an earlier run made anything valid of this record. */
  public boolean hasGiven(DataRecord record) {
    return record.origin().markOf(indexMark) != null;
  }

  /** Whether it was skipped by a release that did not note which sibling it is. */
  public boolean isFromFirstRelease(DataRecord record) {
    return isReplay() && !hasGiven(record) && record.origin().markOf(step) == null;
  }

  public Fault othersChanged() {
    return Fault.of(
        ErrorCode.MANY_MATCHES,
        "%s gives other records for this one than it did, and some of those may be loaded. Load what is missing from an input of its own, or, if the target has a key, run the task again."
            .formatted(step));
  }

  /** A family that gives nothing has no result. */
  public Iterator<Runnable> emit(DataRecord record, Family family) {
    Long index = record.origin().markOf(indexMark);
    if (index != null) {
      return List.<Runnable>of(() -> emitAgain(record, index, family)).iterator();
    }
    long size = family.size();
    long total = size == 1 ? 0 : totalOf(family);
    long first = LongStream.range(0, size).filter(family::gives).findFirst().orElse(size);
    return Iterators.map(
        LongStream.range(first, size).filter(family::gives).iterator(),
        next ->
            () -> {
              // Only the first keeps the numbers that the bad record was given further on.
              Origin own = next == first ? record.origin() : record.origin().asItWasAt(step);
              own = own.marked(indexMark, next);
              emit(
                  record,
                  size == 1 ? own : summed(own, family.checksum(next), total),
                  next,
                  family);
            });
  }

  private static void emit(DataRecord record, Origin origin, long index, Family family) {
    family.emit(index, new DataRecord(record.values(), origin, record.fault()));
  }

  private static long totalOf(Family family) {
    return LongStream.range(0, family.size()).map(family::checksum).sum();
  }

  private Origin summed(Origin origin, long own, long total) {
    return origin.markedAnew(ownMark, own).markedAnew(totalMark, total);
  }

  private void emitAgain(DataRecord record, long index, Family family) {
    Origin origin = record.origin();
    Long total = origin.markOf(totalMark);
    Verdict verdict = total == null ? null : verdictOn(record, total, family);
    if (verdict == null ? family.size() > 1 : !verdict.isStill()) {
      family.refuse(record);
    } else if (index >= family.size() || !family.gives(index)) {
      family.leaveOut(record);
    } else {
      // If it is skipped again, the siblings that this replay loads count as they are now.
      emit(
          record,
          verdict == null ? origin : summed(origin, family.checksum(index), verdict.total()),
          index,
          family);
    }
  }

  /** The sum over the siblings that are not skipped must be what it was. */
  private Verdict verdictOn(DataRecord record, long totalThen, Family family) {
    Origin origin = record.origin();
    List<Object> about =
        List.of(origin.source(), origin.row(), totalThen, Arrays.asList(record.values()));
    if (last != null && last.about().equals(about)) {
      return last;
    }
    long total = totalOf(family);
    long change = total - totalThen;
    BitSet seen = new BitSet();
    for (Origin sibling : requireNonNull(replay).skippedFrom(origin)) {
      Long index = sibling.markOf(indexMark);
      if (index != null
          && Long.valueOf(totalThen).equals(sibling.markOf(totalMark))
          && !seen.get(Math.toIntExact(index))) {
        seen.set(Math.toIntExact(index));
        change += requireNonNull(sibling.markOf(ownMark));
        change -= index < family.size() ? family.checksum(index) : 0;
      }
    }
    last = new Verdict(about, total, change == 0);
    return last;
  }
}
