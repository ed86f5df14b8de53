package dev.drover.sql;

import static java.util.stream.Collectors.joining;

import dev.drover.record.Fields;
import dev.drover.record.row.PeriodFields;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.type.DeclaredTypes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as SQL sees it.
 *
 * @param schema null for a table of the database that the connection opens
 * @param primaryKey of a table that Drover did not make. A dictionary's key may be another
 * @param own whether Drover made it, and so knows its constraints and how it compares
 * @param declared whether a definition gives its fields and keys, here or in another database
 * @param plain whether it is no view and has no trigger or rule
 * @param unwritable why Drover will not write to it, if it will not
 * @param exists false for one that is defined and not yet created, which reads as empty
 */
public record SqlTable(
    Database database,
    @Nullable String schema,
    String name,
    List<SqlColumn> columns,
    List<Integer> key,
    List<Integer> primaryKey,
    List<List<Integer>> unique,
    @Nullable PeriodFields period,
    boolean own,
    boolean declared,
    boolean plain,
    @Nullable String unwritable,
    boolean exists) {
  /** The invisible primary key of an own table whose fields give none. */
  public static final String ROW_NUMBER = "`_row`";

  public Dialect dialect() {
    return database.dialect();
  }

  /** How a statement names it. */
  public String sql() {
    if (exists) {
      return quotedName();
    }
    return dialect() == Dialect.POSTGRESQL
        ? "(SELECT 1 WHERE 1 = 0) " + dialect().quote(name)
        : "(SELECT 1 AS %s FROM DUAL WHERE 1 = 0) %s".formatted(ROW_NUMBER, dialect().quote(name));
  }

  private String quotedName() {
    return (schema == null ? "" : dialect().quote(schema) + ".") + dialect().quote(name);
  }

  /** The same table, with other columns in the same positions. */
  public SqlTable readAs(List<SqlColumn> others, boolean isCreated) {
    return new SqlTable(
        database,
        schema,
        name,
        others,
        key,
        primaryKey,
        unique,
        period,
        own,
        declared,
        plain,
        unwritable,
        isCreated);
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
                    (column.field().type().isText()
                            && !(column.type() instanceof DeclaredTypes.ExactText))
                        || !column.type().comparesExactly());
  }

  /** Whether a lookup by these columns finds its rows through a key. */
  public boolean isIndexed(List<Integer> positions) {
    return Stream.concat(Stream.of(declared ? key : primaryKey), unique.stream())
        .anyMatch(index -> !index.isEmpty() && positions.containsAll(index));
  }

  /** The columns that tell one row of a key from the next: those, and a version's start. */
  public List<Integer> identity(List<Integer> keyPositions) {
    return period == null
        ? keyPositions
        : Stream.concat(keyPositions.stream(), Stream.of(period.start())).toList();
  }

  public String column(int position) {
    return columns.get(position).sql();
  }

  public String names(List<Integer> positions) {
    return positions.stream().map(this::column).collect(joining(", "));
  }

  /** What a query selects in order to read whole rows. */
  public String selection() {
    return columns.stream()
        .map(column -> column.type().selected(column.sql()))
        .collect(joining(", "));
  }

  /** The columns that tell a row from all others: its identity, or without a key all of them. */
  public List<Integer> rowIdentity() {
    return key.isEmpty() ? writable() : identity(key);
  }

  /** Reads a row that begins with {@link #selection}. */
  public @Nullable Object[] read(ResultSet result) throws SQLException {
    @Nullable Object[] row = new Object[columns.size()];
    for (int position = 0; position < row.length; position++) {
      row[position] = columns.get(position).read(result, position + 1);
    }
    return row;
  }

  /** The same table, to be scanned in order of those columns. */
  public SqlTable orderedBy(List<Integer> positions) {
    return keyedBy(positions, null);
  }

  /** The same table, with a dictionary's key and period. */
  public SqlTable keyedBy(List<Integer> positions, @Nullable PeriodFields bounds) {
    return new SqlTable(
        database,
        schema,
        name,
        columns,
        positions,
        primaryKey,
        unique,
        bounds,
        own,
        declared,
        plain,
        unwritable,
        exists);
  }

  /** Only these columns, which hold one of its unique keys. It is for looking keys up. */
  public SqlTable narrowedTo(List<Integer> positions) {
    List<Integer> all = IntStream.range(0, positions.size()).boxed().toList();
    return new SqlTable(
        database,
        schema,
        name,
        positions.stream().map(columns::get).toList(),
        all,
        all,
        List.of(),
        null,
        own,
        declared,
        plain,
        unwritable,
        exists);
  }

  /** Equal for two that are known to be the same table. */
  public String address() {
    return database.address() + "/" + quotedName();
  }

  /** The positions of the columns that the database does not compute. */
  public List<Integer> writable() {
    return IntStream.range(0, columns.size())
        .filter(position -> columns.get(position).filling() != SqlColumn.Filling.COMPUTED)
        .boxed()
        .toList();
  }
}
