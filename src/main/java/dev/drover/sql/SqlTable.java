package dev.drover.sql;

import static java.util.stream.Collectors.joining;

import dev.drover.record.Fields;
import dev.drover.record.PeriodFields;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as SQL sees it.
 *
 * @param sql its name, quoted
 * @param own whether Drover made it, and so knows its constraints and how it compares
 * @param plain whether it is no view and has no trigger
 * @param hidesColumns whether it has columns that are no fields
 * @param unwritable why Drover will not write to it, if it will not
 */
public record SqlTable(
    Database database,
    String sql,
    List<SqlColumn> columns,
    List<Integer> key,
    List<List<Integer>> unique,
    @Nullable PeriodFields period,
    boolean own,
    boolean plain,
    boolean hidesColumns,
    @Nullable String unwritable) {
  /** The invisible primary key of an own table whose fields give none. */
  static final String ROW_NUMBER = "`_row`";

  public Dialect dialect() {
    return database.dialect();
  }

  public Fields fields() {
    return new Fields(columns.stream().map(SqlColumn::field).toList());
  }

  /** Whether the database finds two values of these columns equal only when Java does. */
  public boolean comparesExactly(List<Integer> positions) {
    return own
        || positions.stream()
            .map(columns::get)
            .noneMatch(
                column ->
                    column.field().type().isText()
                        || column.reading() == SqlColumn.Reading.FLOATING);
  }

  /** Whether a lookup by these columns finds its rows through a key. */
  public boolean isIndexed(List<Integer> positions) {
    return Stream.concat(Stream.of(key), unique.stream())
        .anyMatch(index -> !index.isEmpty() && positions.containsAll(index));
  }

  /** The columns that tell one row of a key from the next: those, and a version's start. */
  public List<Integer> identity(List<Integer> keyPositions) {
    return period == null
        ? keyPositions
        : Stream.concat(keyPositions.stream(), Stream.of(period.start())).toList();
  }

  String column(int position) {
    return columns.get(position).sql();
  }

  String names(List<Integer> positions) {
    return positions.stream().map(this::column).collect(joining(", "));
  }

  String allNames() {
    return columns.stream().map(SqlColumn::sql).collect(joining(", "));
  }

  /** Reads a row that begins with {@link #allNames}. */
  @Nullable Object[] read(ResultSet result) throws SQLException {
    @Nullable Object[] row = new Object[columns.size()];
    for (int position = 0; position < row.length; position++) {
      row[position] = columns.get(position).read(result, position + 1);
    }
    return row;
  }

  /** Equal for two that are known to be the same table. */
  public String address() {
    return database.address() + "/" + sql;
  }

  /** The positions of the columns that the database does not compute. */
  public List<Integer> writable() {
    return IntStream.range(0, columns.size())
        .filter(position -> columns.get(position).filling() != SqlColumn.Filling.COMPUTED)
        .boxed()
        .toList();
  }
}
