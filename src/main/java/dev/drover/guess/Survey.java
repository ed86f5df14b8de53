package dev.drover.guess;

import dev.drover.provider.RecordSource;
import dev.drover.record.Cell;
import dev.drover.record.DataRecord;
import dev.drover.record.Fault;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;

/** One pass over all of a file's records, and the options and fields that fit them. */
final class Survey {
  private final List<Column> columns;
  private long records;
  private long unreadable;

  Survey(RecordSource source) {
    columns = source.columns().list().stream().map(Column::new).toList();
    source.records().forEachRemaining(this::take);
  }

  /** A malformed record, or one with an error cell, is bad whatever the types are. */
  static boolean isReadable(DataRecord record) {
    return record.fault() == null
        && Arrays.stream(record.values())
            .noneMatch(value -> value instanceof Cell cell && cell.typed() instanceof Fault);
  }

  private void take(DataRecord record) {
    records++;
    if (!isReadable(record)) {
      unreadable++;
      return;
    }
    for (int position = 0; position < columns.size(); position++) {
      columns.get(position).take((Cell) record.values()[position]);
    }
  }

  long records() {
    return records;
  }

  long unreadable() {
    return unreadable;
  }

  List<Column> columns() {
    return columns;
  }

  String decimal() {
    return settle(Column.DECIMAL_MARKS, Column::readsAsNumbers);
  }

  String dateFormat() {
    return settle(Column.DATE_FORMATS, Column::readsAsDates);
  }

  /** The one option that reads every column that any of them reads. */
  private String settle(List<String> options, BiPredicate<Column, String> reads) {
    List<Column> concerned =
        columns.stream()
            .filter(
                column ->
                    reads.test(column, Column.BY_SHAPE)
                        || options.stream().anyMatch(option -> reads.test(column, option)))
            .toList();
    List<String> fitting =
        options.stream()
            .filter(option -> concerned.stream().allMatch(column -> reads.test(column, option)))
            .toList();
    return fitting.size() == 1 ? fitting.get(0) : Column.BY_SHAPE;
  }

  /** By position, spare columns included. */
  List<GuessedField> fields() {
    String decimal = decimal();
    String dateFormat = dateFormat();
    return columns.stream().map(column -> column.guess(decimal, dateFormat)).toList();
  }
}
