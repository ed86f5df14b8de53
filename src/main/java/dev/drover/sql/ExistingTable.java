package dev.drover.sql;

import static java.util.Objects.requireNonNull;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the fields and keys of a table or view that Drover did not make. */
public final class ExistingTable {
  private final Session session;
  private final Database database;
  private final DatabaseMetaData metadata;
  private final @Nullable String catalog;
  private final @Nullable String schema;
  private final String name;
  private final List<String> columnNames = new ArrayList<>();
  private boolean hasBinaryColumns;

  private ExistingTable(Session session, Database database, String qualifiedName)
      throws SQLException {
    this.session = session;
    this.database = database;
    this.metadata = session.connection().getMetaData();
    int dot = qualifiedName.indexOf('.');
    String qualifier = dot < 0 ? null : qualifiedName.substring(0, dot);
    boolean hasSchemas = database.dialect() == Dialect.POSTGRESQL;
    this.catalog = hasSchemas || qualifier == null ? session.connection().getCatalog() : qualifier;
    this.schema =
        hasSchemas && qualifier == null
            ? session.connection().getSchema()
            : hasSchemas ? qualifier : null;
    this.name = qualifiedName.substring(dot + 1);
  }

  /** The name is {@code table} or {@code schema.table}, spelt as the database has it. */
  public static SqlTable describe(Database database, String name) {
    return database.transact(session -> new ExistingTable(session, database, name).describe());
  }

  private SqlTable describe() throws SQLException {
    List<SqlColumn> columns = columns();
    if (columns.isEmpty()) {
      throw new DroverException(
          ErrorCode.TABLE_NOT_FOUND,
          "There is no table or view %s in %s, or its user may not see it. Check the spelling, upper and lower case included."
              .formatted(Values.quote(name), database.label()));
    }
    Dialect dialect = database.dialect();
    String sql =
        dialect.quote(requireNonNull(schema == null ? catalog : schema))
            + "."
            + dialect.quote(name);
    List<Integer> key =
        keys(metadata.getPrimaryKeys(catalog, schema, name), "TABLE_NAME", "KEY_SEQ").stream()
            .findFirst()
            .orElse(List.of());
    List<List<Integer>> unique =
        keys(
            metadata.getIndexInfo(catalog, schema, name, true, true),
            "INDEX_NAME",
            "ORDINAL_POSITION");
    return new SqlTable(
        database,
        sql,
        columns,
        key,
        unique,
        null,
        false,
        isPlain(),
        hasBinaryColumns,
        engineProblem());
  }

  private List<SqlColumn> columns() throws SQLException {
    List<SqlColumn> columns = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    try (ResultSet column = metadata.getColumns(catalog, schema, name.replace("\\", "\\\\"), "%")) {
      while (column.next()) {
        // The names given are patterns, in which _ matches anything.
        boolean isOurs =
            name.equals(column.getString("TABLE_NAME"))
                && (schema == null || schema.equals(column.getString("TABLE_SCHEM")));
        hasBinaryColumns |= isOurs && isBinary(column);
        if (isOurs && !isBinary(column)) {
          String columnName = column.getString("COLUMN_NAME");
          columns.add(column(column, Identifiers.fromText(columnName, columns.size(), taken)));
          columnNames.add(columnName);
        }
      }
    }
    return columns;
  }

  private static boolean isBinary(ResultSet column) throws SQLException {
    return column
        .getString("TYPE_NAME")
        .toLowerCase(Locale.ROOT)
        .matches(".*(blob|binary|bytea).*|geometry|point|polygon|linestring");
  }

  private SqlColumn column(ResultSet column, String id) throws SQLException {
    String typeName = column.getString("TYPE_NAME").toLowerCase(Locale.ROOT);
    int size = column.getInt("COLUMN_SIZE");
    int scale = column.getInt("DECIMAL_DIGITS");
    boolean postgresql = database.dialect() == Dialect.POSTGRESQL;
    FieldType type = typeOf(column.getInt("DATA_TYPE"), typeName, size);
    boolean sized =
        size > 0
            && size < Integer.MAX_VALUE
            && typeName.matches("(var|bp)?char|decimal.*|numeric|bigint unsigned.*");

    int decimals = type == FieldType.REAL && sized ? scale : Field.UNLIMITED;
    int length = typeName.startsWith("bigint unsigned") ? 20 : sized ? size : Field.UNLIMITED;
    String columnName = column.getString("COLUMN_NAME");
    Field field =
        new Field(
            id,
            columnName,
            type,
            length,
            decimals,
            "NO".equals(column.getString("IS_NULLABLE")),
            false);

    // MariaDB gives only the width of a datetime's text, which is 19 up to the seconds.
    int secondDigits = postgresql ? scale : Math.max(0, size - 20);
    return new SqlColumn(
        database.dialect().quote(columnName),
        field,
        fillingOf(column),
        readingOf(type, typeName),
        type == FieldType.DATETIME ? secondDigits : SqlColumn.MICROSECONDS);
  }

  private static SqlColumn.Reading readingOf(FieldType type, String typeName) {
    if (type == FieldType.REAL && typeName.matches("(float|double|real).*")) {
      return SqlColumn.Reading.FLOATING;
    }
    return switch (typeName) {
      case "bpchar" -> SqlColumn.Reading.PADDED;
      case "timestamptz" -> SqlColumn.Reading.ZONED;
      case "bit", "year" -> SqlColumn.Reading.CODED;
      default ->
          type.isText() && !typeName.matches("varchar|.*text")
              ? SqlColumn.Reading.RESPELT
              : SqlColumn.Reading.PLAIN;
    };
  }

  private FieldType typeOf(int jdbcType, String typeName, int size) {
    if (typeName.startsWith("bigint unsigned")) {
      return FieldType.REAL;
    }
    if (typeName.equals("money")) {
      return FieldType.STRING;
    }
    return switch (jdbcType) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> FieldType.INTEGER;
      case Types.DECIMAL, Types.NUMERIC, Types.FLOAT, Types.REAL, Types.DOUBLE -> FieldType.REAL;
      case Types.DATE -> FieldType.DATE;
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> FieldType.DATETIME;
      case Types.BIT, Types.BOOLEAN -> {
        if (database.dialect() == Dialect.POSTGRESQL) {
          yield typeName.equals("bool") ? FieldType.BOOLEAN : FieldType.STRING;
        }
        yield size == 1 ? FieldType.BOOLEAN : FieldType.INTEGER;
      }
      default ->
          typeName.endsWith("text") || typeName.startsWith("json")
              ? FieldType.TEXT
              : FieldType.STRING;
    };
  }

  private static SqlColumn.Filling fillingOf(ResultSet column) throws SQLException {
    String fallback = column.getString("COLUMN_DEF");
    if ("YES".equals(column.getString("IS_GENERATEDCOLUMN"))) {
      return SqlColumn.Filling.COMPUTED;
    }
    if ("YES".equals(column.getString("IS_AUTOINCREMENT"))) {
      return SqlColumn.Filling.GENERATED;
    }
    return fallback == null || fallback.equals("NULL")
        ? SqlColumn.Filling.NONE
        : SqlColumn.Filling.DEFAULT;
  }

  /** Those over expressions or binary columns are left to the database. */
  private List<List<Integer>> keys(ResultSet parts, String nameColumn, String orderColumn)
      throws SQLException {
    Map<String, SortedMap<Integer, Integer>> keys = new LinkedHashMap<>();
    try (parts) {
      while (parts.next()) {
        keys.computeIfAbsent(parts.getString(nameColumn), index -> new TreeMap<>())
            .put(parts.getInt(orderColumn), columnNames.indexOf(parts.getString("COLUMN_NAME")));
      }
    }
    return keys.values().stream()
        .map(key -> List.copyOf(key.values()))
        .filter(key -> !key.contains(-1))
        .toList();
  }

  private @Nullable String engineProblem() throws SQLException {
    if (database.dialect() != Dialect.MARIADB) {
      return null;
    }
    return session
        .list(
            "SELECT t.engine FROM information_schema.tables t JOIN information_schema.engines e ON"
                + " e.engine = t.engine WHERE t.table_schema = ? AND t.table_name = ? AND"
                + " e.transactions <> 'YES'",
            row -> row.getString(1),
            catalog,
            name)
        .stream()
        .map(
            engine ->
                "The table %s uses the %s storage engine, which has no transactions, so a failed load could not be rolled back. Convert it to InnoDB."
                    .formatted(Values.quote(name), engine))
        .findFirst()
        .orElse(null);
  }

  private boolean isPlain() throws SQLException {
    String home = schema == null ? catalog : schema;
    return session.number(
            "SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = ? AND table_name ="
                + " ? AND table_type = 'BASE TABLE' AND NOT EXISTS (SELECT 1 FROM"
                + " information_schema.triggers WHERE event_object_schema = ? AND"
                + " event_object_table = ?)",
            home,
            name,
            home,
            name)
        > 0;
  }
}
