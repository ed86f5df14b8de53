package dev.drover.transformer.unpivot;

import static java.util.Objects.requireNonNull;

import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Values;
import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Origin;
import dev.drover.record.row.Key;
import dev.drover.step.transform.Ports;
import dev.drover.step.transform.Transformer;
import dev.drover.transformer.Siblings;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives a record for each of some columns that is not null. */
final class Unpivot implements Transformer {
  private record Column(int position, String name) {}

  private final Ports ports;
  private final Siblings siblings;
  private final List<Integer> kept;
  private final List<Column> columns;
  private final FieldType type;

  Unpivot(
      Ports ports,
      Siblings siblings,
      Fields input,
      List<Integer> kept,
      List<Integer> others,
      FieldType type) {
    this.ports = ports;
    this.siblings = siblings;
    this.kept = kept;
    this.type = type;
    this.columns =
        others.stream().map(position -> new Column(position, input.get(position).name())).toList();
  }

  @Override
  public Ports ports() {
    return ports;
  }

  @Override
  public Iterator<Delivery> accept(int input, Chunk chunk) {
    return ports.deliverResults(chunk.drain(), this::resultsOf, chunk.last());
  }

  private Iterator<Runnable> resultsOf(DataRecord arrived) {
    DataRecord record = ports.receive(0, arrived);
    if (record.fault() != null && !hasOnlyBadCells(record, record.fault())) {
      return List.<Runnable>of(() -> passWhole(record)).iterator();
    }
    Iterator<Runnable> results = siblings.emit(record, new Cells(record.values()));
    return results.hasNext() ? results : List.<Runnable>of(() -> ports.account(false)).iterator();
  }

  private final class Cells implements Siblings.Family {
    private final @Nullable Object[] values;

    Cells(@Nullable Object[] values) {
      this.values = values;
    }

    @Override
    public long size() {
      return columns.size();
    }

    @Override
    public boolean gives(long index) {
      return values[columns.get((int) index).position()] != null;
    }

    @Override
    public long checksum(long index) {
      Column column = columns.get((int) index);
      return Siblings.checksum(column.name().hashCode(), values[column.position()]);
    }

    @Override
    public void emit(long index, DataRecord marked) {
      give(marked, columns.get((int) index));
    }

    @Override
    public void refuse(DataRecord record) {
      passWhole(
          record.withFault(
              Fault.of(
                  ErrorCode.REJECTED,
                  "A correction changes a cell of this row that was not skipped, and a replay loads"
                      + " only those that were. Put that cell back as it was, and replay again.")));
    }

    @Override
    public void leaveOut(DataRecord record) {
      ports.account(false);
    }
  }

  /**
   * Whether all that is wrong lies in the cells that become values, and no condition went unasked
   * for it.
   */
  private boolean hasOnlyBadCells(DataRecord record, Fault first) {
    Set<Object> cells =
        columns.stream()
            .map(column -> record.values()[column.position()])
            .filter(Fault.class::isInstance)
            .collect(Collectors.toSet());
    return !record.origin().isUnchecked()
        && kept.stream().noneMatch(position -> record.values()[position] instanceof Fault)
        && cells.contains(new Fault(first.code(), first.field(), first.value(), first.message()))
        && cells.containsAll(first.more());
  }

  private void give(DataRecord record, Column column) {
    Object value = record.values()[column.position()];
    Fault fault = value instanceof Fault bad ? bad : null;
    Origin origin = record.origin();
    if (fault == null || !ports.divert(0, new DataRecord(record.values(), origin, fault))) {
      // Text keeps its file's options until it is written.
      ports.emit(
          new DataRecord(
              valuesOf(
                  record,
                  column.name(),
                  fault != null || type.isText() ? value : Values.convert(value, type)),
              origin,
              fault));
    }
  }

  private void passWhole(DataRecord bad) {
    if (!ports.divert(0, bad)) {
      Fault unknown = requireNonNull(bad.fault()).elsewhere();
      ports.passOn(
          new DataRecord(valuesOf(bad, unknown, unknown), siblings.bad(bad).origin(), bad.fault()));
    }
  }

  private @Nullable Object[] valuesOf(DataRecord record, Object name, @Nullable Object value) {
    return Key.of(record.values(), kept).plus(name).plus(value).values();
  }
}
