package dev.drover.consumer.table;

import static java.util.Objects.requireNonNull;

import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Field;
import dev.drover.record.Values;
import dev.drover.record.row.PeriodFields;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values that an edit gives, each at its field's position.
 *
 * @param given the positions that it has named
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record EditedRow(@Nullable Object[] values, List<Integer> given) {
  /** Throws {@link BadValue} for a text that its field cannot hold. */
  static EditedRow of(Map<String, @Nullable String> texts, SqlTable table) {
    @Nullable Object[] values = new Object[table.columns().size()];
    Set<Integer> given = new TreeSet<>();
    texts.forEach(
        (id, text) -> {
          int position = table.fields().indexOf(id);
          if (position < 0) {
            throw new DroverException(
                ErrorCode.TARGET_CHANGED, "The field " + id + " is gone. Make the edit again.");
          }
          Field field = table.fields().get(position);
          try {
            values[position] =
                field.withRequired(field.required() || table.key().contains(position)).accept(text);
          } catch (BadValue e) {
            throw new BadValue(worded(e.fault(), field, text).inField(field.id(), text));
          }
          given.add(position);
        });
    return new EditedRow(values, List.copyOf(given));
  }

  /** The usual advice is about a provider's options, and an edit has none. */
  private static Fault worded(Fault fault, Field field, @Nullable String text) {
    String example =
        switch (field.type()) {
          case INTEGER -> "a whole number, such as 1234";
          case REAL -> "a number, such as 1234.5";
          case DATE -> "a date, such as 2024-03-01";
          case DATETIME -> "a date and time, such as 2024-03-01 09:30";
          default -> null;
        };
    return example == null || text == null || fault.code() != ErrorCode.BAD_VALUE
        ? fault
        : Fault.of(
            fault.code(), "In place of %s, write %s.".formatted(Values.quote(text), example));
  }

  /** The stored rows with its key. If it gives a period's start, only that version. */
  List<@Nullable Object[]> storedIn(RowStore rows, TableLoad load) throws SQLException {
    PeriodFields period = load.table().period();
    @Nullable Object[] sought = values.clone();
    for (int position : load.key()) {
      sought[position] =
          load.table().columns().get(position).type().fit(requireNonNull(values[position]));
    }
    List<@Nullable Object[]> found = new ArrayList<>();
    rows.find(
        load.key(),
        List.of(load.keyOf(sought)),
        (asked, row) -> {
          if (period == null
              || !given.contains(period.start())
              || Objects.equals(row[period.start()], values[period.start()])) {
            found.add(row);
          }
        });
    return found;
  }

  /** How a message names the row that these texts are for. */
  static String nameOf(Map<String, @Nullable String> texts, SqlTable table) {
    Map<String, @Nullable String> byId = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    byId.putAll(texts);
    return table.key().stream()
        .map(position -> table.fields().get(position).id())
        .map(id -> id + " " + Values.quote(String.valueOf(byId.get(id))))
        .collect(Collectors.joining(", ", "The row with ", ""));
  }

  /** A new row cannot leave out what nothing else fills. */
  void requireComplete(SqlTable table) {
    for (int position : table.writable()) {
      SqlColumn column = table.columns().get(position);
      boolean isOfPeriod = table.period() != null && table.period().positions().contains(position);
      if (column.field().required()
          && column.filling() == SqlColumn.Filling.NONE
          && !isOfPeriod
          && !given.contains(position)) {
        throw new BadValue(
            new Fault(
                ErrorCode.REQUIRED,
                column.field().id(),
                null,
                "A new row needs a value here. Fill it in."));
      }
    }
  }
}
