package dev.drover.sql.user;

import static java.util.stream.Collectors.joining;

import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.type.BinaryType;
import dev.drover.sql.type.ColumnType;
import dev.drover.sql.type.NumberTypes;
import dev.drover.sql.type.TemporalType;
import dev.drover.sql.type.TextTypes;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The columns of a query's result, read as those of a table with the same types would be. */
public record QueryResult(List<SqlColumn> columns) {
  /** PostgreSQL's driver holds each fetch whole, and a text may be large. */
  static final int MOST_TEXT_ROWS = 256;

  private static final int MOST_ROWS = 4096;
  private static final long FETCH_BYTES = 8 << 20;

  /**
   * A computed BIT comes as its bytes, as its digits or in UTF-8, with nothing to tell them apart.
   * So it is asked for as a number.
   */
  private static final ColumnType BITS =
      new ColumnType() {
        @Override
        public String selected(String column) {
          return "CAST(%s AS UNSIGNED) AS %1$s".formatted(column);
        }

        @Override
        public @Nullable Object read(ResultSet row, int index, Field field) throws SQLException {
          BigDecimal number = row.getBigDecimal(index);
          return number != null && field.type() == FieldType.BOOLEAN
              ? Boolean.valueOf(number.signum() != 0)
              : Values.convert(number, field.type());
        }
      };

  /** MariaDB's TIME, which its driver gives with six decimals or none. */
  private record Time(TextTypes.Time spelling) implements ColumnType {
    @Override
    public @Nullable Object read(ResultSet row, int index, Field field) throws SQLException {
      String text = row.getString(index);
      return text == null ? null : spelling.fit(text);
    }
  }

  private record Kind(FieldType type, ColumnType reading) {
    Kind(FieldType type) {
      this(type, ColumnType.PLAIN);
    }
  }

  public static QueryResult of(ResultSetMetaData result, Dialect dialect) throws SQLException {
    List<SqlColumn> columns = new ArrayList<>();
    for (int index = 1; index <= result.getColumnCount(); index++) {
      String label = result.getColumnLabel(index);
      Kind kind = kindOf(result, index, dialect);
      columns.add(
          new SqlColumn(
              dialect.quote(label),
              fieldOf(label, kind, result, index),
              SqlColumn.Filling.NONE,
              kind.reading(),
              false));
    }
    return new QueryResult(columns);
  }

  /** A decimal that is finer than a real usually is says so, for a column that is made for it. */
  private static Field fieldOf(String label, Kind kind, ResultSetMetaData result, int index)
      throws SQLException {
    int decimals = result.getScale(index);
    return kind.reading() instanceof NumberTypes.AnyScale
            && decimals > Field.STORED_DECIMALS
            && decimals <= result.getPrecision(index)
        ? new Field(label, label, kind.type(), result.getPrecision(index), decimals, false, false)
        : Field.of(label, kind.type());
  }

  private static Kind kindOf(ResultSetMetaData result, int index, Dialect dialect)
      throws SQLException {
    String name = result.getColumnTypeName(index).toLowerCase(Locale.ROOT);
    boolean isPostgres = dialect == Dialect.POSTGRESQL;
    if (name.matches("bit|boolean") && !isPostgres) {
      int bits = result.getPrecision(index);
      return new Kind(
          bits == 1 ? FieldType.BOOLEAN : bits < Long.SIZE ? FieldType.INTEGER : FieldType.REAL,
          BITS);
    }
    if (name.equals("time") && !isPostgres) {
      return new Kind(
          FieldType.STRING,
          new Time(
              new TextTypes.Time(Math.min(result.getScale(index), TemporalType.MICROSECONDS))));
    }
    ColumnType temporal = new TemporalType(dialect, TemporalType.MICROSECONDS, name.endsWith("tz"));
    return switch (name.equals("bigint unsigned") ? "decimal" : name.replace(" unsigned", "")) {
      case "tinyint",
          "smallint",
          "mediumint",
          "int",
          "integer",
          "bigint",
          "year",
          "int2",
          "int4",
          "int8",
          "oid",
          "smallserial",
          "serial",
          "bigserial" ->
          new Kind(FieldType.INTEGER);
      case "decimal", "numeric" -> new Kind(FieldType.REAL, new NumberTypes.AnyScale());
      case "float", "float4", "double", "float8" ->
          new Kind(
              FieldType.REAL,
              new NumberTypes.Floating(dialect, name.matches("float4?( .*)?"), Field.UNLIMITED));
      case "date" -> new Kind(FieldType.DATE, temporal);
      case "datetime", "timestamp", "timestamptz" -> new Kind(FieldType.DATETIME, temporal);
      case "bool" -> new Kind(FieldType.BOOLEAN);
      case "bpchar" -> new Kind(FieldType.STRING, new TextTypes.Padded());
      case "json", "jsonb", "text", "tinytext", "mediumtext", "longtext" ->
          new Kind(FieldType.TEXT);
      default ->
          switch (result.getColumnType(index)) {
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                new Kind(FieldType.TEXT, new BinaryType(Field.UNLIMITED));
            default -> new Kind(FieldType.STRING);
          };
    };
  }

  /** Itself, if it can be read only through its {@link #selectList}. */
  public @Nullable QueryResult ifWithBits() {
    return columns.stream().anyMatch(column -> column.type().equals(BITS)) ? this : null;
  }

  public String selectList() {
    return columns.stream()
        .map(column -> column.type().equals(BITS) ? BITS.selected(column.sql()) : column.sql())
        .collect(joining(", "));
  }

  /**
   * Takes a result whose statement had a fetch size of 1. It fetches more while the rows are small.
   */
  public void forEach(ResultSet result, Dialect dialect, Consumer<@Nullable Object[]> taker)
      throws SQLException {
    int most =
        columns.stream().anyMatch(column -> column.field().type().isText())
            ? MOST_TEXT_ROWS
            : MOST_ROWS;
    long heaviest = 1;
    for (long count = 1; result.next(); count++) {
      @Nullable Object[] row = new Object[columns.size()];
      for (int position = 0; position < row.length; position++) {
        row[position] = read(result, position);
      }
      taker.accept(row);
      if (dialect == Dialect.POSTGRESQL) {
        heaviest = Math.max(heaviest, Values.weight(row));
        result.setFetchSize(
            (int) Math.max(1, Math.min(Math.min(count, most), FETCH_BYTES / heaviest)));
      }
    }
  }

  private @Nullable Object read(ResultSet result, int position) throws SQLException {
    SqlColumn column = columns.get(position);
    try {
      return column.read(result, position + 1);
    } catch (DateTimeException notEvenAsText) {
      return new Fault(
          ErrorCode.BAD_VALUE,
          column.field().id(),
          null,
          "The query gives a date that no calendar has, such as one with the day 0. Correct it"
              + " there.");
    }
  }
}
