package dev.drover.provider;

import dev.drover.record.DataRecord;
import dev.drover.record.Field;
import dev.drover.record.Fields;
import dev.drover.record.Iterators;
import dev.drover.record.Key;
import dev.drover.record.Origin;
import dev.drover.record.Source;
import dev.drover.scratch.Spool;
import dev.drover.scratch.ValueCodec;
import dev.drover.sql.SqlTable;
import dev.drover.sql.TableScan;
import dev.drover.step.Workspace;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A table as it is when the chain starts. It is spooled first: a server drops a reader that stalls,
 * and the chain may write to the same table.
 */
public final class TableSource implements RecordSource {
  private final TableScan scan;
  private final List<Integer> positions;
  private final Fields columns;
  private final Source source;
  private final Workspace workspace;
  private final Spool<@Nullable Object[]> rows;

  /** Takes the position in the table of each column to read, by identifier. */
  public TableSource(
      String step, TableScan scan, Map<String, Integer> picked, Workspace workspace) {
    this.scan = scan;
    this.positions = List.copyOf(picked.values());
    this.columns = columnsOf(scan.table(), picked);
    this.source = new Source(step, null, columns.ids());
    this.workspace = workspace;
    this.rows = workspace.scratch().spool(ValueCodec.PLAIN);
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
    scan.table()
        .database()
        .transact(
            session -> {
              scan.forEach(
                  session,
                  row -> {
                    workspace.stopCheck().run();
                    rows.add(Key.of(row, positions).values());
                  });
              return true;
            });
  }

  @Override
  public Iterator<DataRecord> records() {
    AtomicLong number = new AtomicLong();
    return Iterators.map(
        rows.iterator(),
        row -> new DataRecord(row, new Origin(source, number.incrementAndGet(), row), null));
  }

  @Override
  public long size() {
    return rows.size();
  }
}
