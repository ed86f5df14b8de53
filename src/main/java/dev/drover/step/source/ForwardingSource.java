package dev.drover.step.source;

import dev.drover.record.Fields;
import dev.drover.record.flow.DataRecord;
import java.util.Iterator;

/** A source that differs from another only where a subclass says so. */
public abstract class ForwardingSource implements RecordSource {
  private final RecordSource source;

  protected ForwardingSource(RecordSource source) {
    this.source = source;
  }

  @Override
  public Fields columns() {
    return source.columns();
  }

  @Override
  public Headers headers() {
    return source.headers();
  }

  @Override
  public void open() {
    source.open();
  }

  @Override
  public Iterator<DataRecord> records() {
    return source.records();
  }

  @Override
  public String fingerprint() {
    return source.fingerprint();
  }

  @Override
  public long footerRows() {
    return source.footerRows();
  }

  @Override
  public long size() {
    return source.size();
  }

  @Override
  public boolean mayBeReadAhead() {
    return source.mayBeReadAhead();
  }
}
