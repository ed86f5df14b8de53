package dev.drover.step.source;

import dev.drover.formula.Formula;
import dev.drover.formula.Frame;
import dev.drover.formula.Link;
import dev.drover.record.BadValue;
import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Counts;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Iterators;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A provider step: it reads a source, types its columns, and leaves out what {@code where} does.
 */
public final class Provider {
  private final RecordSource source;
  private final @Nullable Link link;
  private final @Nullable Formula where;
  private final Counts counts;

  /** A provider that has a condition shows what it left out, even if the database applies it. */
  public Provider(
      RecordSource source, @Nullable Link link, @Nullable Formula where, boolean filters) {
    this.source = source;
    this.link = link;
    this.where = where;
    this.counts = filters ? new Counts(Count.READ, Count.FILTERED) : new Counts(Count.READ);
  }

  public RecordSource source() {
    return source;
  }

  public Counts counts() {
    return counts;
  }

  /** Takes what may read the source's chunks before they are asked for. */
  public Iterator<Chunk> chunks(UnaryOperator<Iterator<Chunk>> readingAhead) {
    Iterator<Chunk> read =
        Iterators.map(
            Chunk.cut(source.records(), true), chunk -> link == null ? chunk : link.apply(chunk));
    return Iterators.map(source.mayBeReadAhead() ? readingAhead.apply(read) : read, this::pass);
  }

  /** A chunk is counted when it is asked for, however far ahead it was read. */
  private Chunk pass(Chunk typed) {
    counts.add(Count.READ, typed.records().size());
    if (typed.last() && source.footerRows() > 0) {
      counts.add(Count.READ, source.footerRows());
      counts.add(Count.FILTERED, source.footerRows());
    }

    if (where == null) {
      return typed;
    }
    List<DataRecord> kept = new ArrayList<>();
    for (DataRecord record : typed.records()) {
      try {
        if (record.fault() != null) {
          kept.add(record.unchecked());
        } else if (where.holds(new Frame(record.values(), record.values(), record.origin(), 0))) {
          kept.add(record);
        }
      } catch (BadValue e) {
        kept.add(record.withFault(e.fault()).unchecked());
      }
    }
    counts.add(Count.FILTERED, typed.records().size() - kept.size());
    return new Chunk(kept, typed.last());
  }
}
