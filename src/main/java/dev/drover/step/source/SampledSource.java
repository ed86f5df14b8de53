package dev.drover.step.source;

import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Iterators;
import dev.drover.scratch.RecordCodec;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.SpillingList;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A source whose first records can be looked at before the run reads them. */
public final class SampledSource extends ForwardingSource {
  private static final int MOST_RECORDS = 10_000;

  private final SpillingList<DataRecord> sampled;
  private @Nullable Iterator<DataRecord> rest;
  private boolean isOpen;
  private boolean isSampling = true;

  public SampledSource(RecordSource source, Scratch scratch) {
    super(source);
    this.sampled = new SpillingList<>(scratch, new RecordCodec(), DataRecord::weight);
  }

  /** From now on it gives all its records, from the first. */
  public void rewind() {
    isSampling = false;
  }

  @Override
  public void open() {
    if (!isOpen) {
      isOpen = true;
      super.open();
    }
  }

  @Override
  public Iterator<DataRecord> records() {
    Iterator<DataRecord> unread = Objects.requireNonNullElseGet(rest, super::records);
    rest = unread;
    if (!isSampling) {
      return Iterators.then(sampled.iterator(), () -> unread);
    }
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return sampled.size() < MOST_RECORDS && unread.hasNext();
      }

      @Override
      public DataRecord next() {
        DataRecord record = unread.next();
        sampled.add(record);
        return record;
      }
    };
  }
}
