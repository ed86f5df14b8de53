package dev.drover.record.flow;

import dev.drover.record.Fault;
import dev.drover.record.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One record on its way through a task. Nobody changes its values once it is made. */
public final class DataRecord {
  static final DataRecord NONE =
      new DataRecord(
          new Object[0], new Origin(new Source("", null, List.of()), 0, new Object[0]), null);

  private final @Nullable Object[] values;
  private final Origin origin;
  private final @Nullable Fault fault;
  private long weight;

  public DataRecord(@Nullable Object[] values, Origin origin, @Nullable Fault fault) {
    this.values = values;
    this.origin = origin;
    this.fault = fault;
  }

  /** By field position. In a bad record, a {@link Fault} stands where a value could not be had. */
  public @Nullable Object[] values() {
    return values;
  }

  public Origin origin() {
    return origin;
  }

  /** The first thing that went wrong, or null in a valid record. */
  public @Nullable Fault fault() {
    return fault;
  }

  public DataRecord withFault(Fault newFault) {
    return new DataRecord(values, origin, newFault);
  }

  /** A rough count of the heap bytes that this record keeps alive. */
  public long weight() {
    if (weight == 0) {
      weight =
          origin.weight() + (values == origin.asRead() ? origin.weight() : Values.weight(values));
    }
    return weight;
  }

  public DataRecord marked(String name, long value) {
    return new DataRecord(values, origin.marked(name, value), fault);
  }

  public DataRecord unchecked() {
    return new DataRecord(values, origin.unchecked(), fault);
  }
}
