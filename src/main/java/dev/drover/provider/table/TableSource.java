package dev.drover.provider.table;

import dev.drover.provider.SourceSnapshot;
import dev.drover.record.Field;
import dev.drover.record.Fields;
import dev.drover.record.Values;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Iterators;
import dev.drover.record.flow.Origin;
import dev.drover.record.flow.Source;
import dev.drover.repository.Content;
import dev.drover.sql.SqlTable;
import dev.drover.sql.TableScan;
import dev.drover.sql.rows.SqlRows;
import dev.drover.step.Workspace;
import dev.drover.step.source.RecordSource;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table as it is when the chain starts. It is copied to a file first: a server drops a reader
 * that stalls, and the chain may write to the same table.
 */
public final class TableSource implements RecordSource {
  private final TableScan scan;
  private final List<Integer> positions;
  private final Fields columns;
  private final Source source;
  private final SourceSnapshot snapshot;
  private final UnaryOperator<Iterator<@Nullable Object[]>> watch;
  private final Workspace workspace;

  /**
   * Takes the position in the table of each column to read, by identifier.
   *
   * @param kept where to keep the copy, if a resume could not read the same rows again
   * @param watch is given the rows on their way out
   */
  public TableSource(
      String step,
      TableScan scan,
      Map<String, Integer> picked,
      @Nullable Content kept,
      UnaryOperator<Iterator<@Nullable Object[]>> watch,
      Workspace workspace) {
    this.watch = watch;
    this.scan = scan;
    this.positions = List.copyOf(picked.values());
    this.columns = columnsOf(scan.table(), picked);
    this.source = new Source(step, null, columns.ids());
    this.snapshot = new SourceSnapshot(kept, workspace);
    this.workspace = workspace;
  }

  public static Fields columnsOf(SqlTable table, Map<String, Integer> picked) {
    return new Fields(
        picked.entrySet().stream()
            .map(
                entry -> {
                  Field field = table.columns().get(entry.getValue()).field();
                  return new Field(
                      entry.getKey(),
                      field.name(),
                      field.type(),
                      field.length(),
                      field.decimals(),
                      false,
                      false);
                })
            .toList());
  }

  @Override
  public Fields columns() {
    return columns;
  }

  @Override
  public void open() {
    snapshot.take(
        rows ->
            scan.table()
                .database()
                .transact(
                    session -> {
                      SqlRows real = SqlRows.of(session, scan.table(), List.of(), List.of());
                      (workspace.dryRunState() == null ? real : workspace.dryRunState().over(real))
                          .forEach(scan.where(), row -> rows.accept(picked(row)));
                      return true;
                    }));
  }

  private @Nullable Object[] picked(@Nullable Object[] row) {
    @Nullable Object[] values = new Object[positions.size()];
    for (int part = 0; part < values.length; part++) {
      int position = positions.get(part);
      values[part] =
          row[position] instanceof BigDecimal number
                  && scan.table().columns().get(position).keepsScale()
              ? Values.plain(number)
              : row[position];
    }
    return values;
  }

  @Override
  public Iterator<DataRecord> records() {
    AtomicLong number = new AtomicLong();
    return Iterators.map(
        watch.apply(snapshot.rows()),
        row -> new DataRecord(row, new Origin(source, number.incrementAndGet(), row), null));
  }

  @Override
  public long size() {
    return snapshot.size();
  }

  @Override
  public String fingerprint() {
    return snapshot.fingerprint();
  }

  @Override
  public boolean mayBeReadAhead() {
    return true;
  }
}
