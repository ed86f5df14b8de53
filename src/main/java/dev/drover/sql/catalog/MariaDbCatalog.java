package dev.drover.sql.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import dev.drover.sql.Session;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.type.BinaryType;
import dev.drover.sql.type.ColumnType;
import dev.drover.sql.type.NumberTypes;
import dev.drover.sql.type.ParsedType;
import dev.drover.sql.type.TemporalType;
import dev.drover.sql.type.TextTypes;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads MariaDB's {@code information_schema}. */
record MariaDbCatalog(Session session) implements SystemCatalog {
  private static final int UNLIMITED = Field.UNLIMITED;
  private static final int UNSIGNED_DIGITS = 20;

  /** Of one to four bytes. */
  private static final List<String> INTEGERS = List.of("tinyint", "smallint", "mediumint", "int");

  private static final Pattern MEMBER = Pattern.compile("'((?:[^']++|'')*+)'");
  private static final String BINARY = ".*(blob|binary)|geom.*|(multi)?(point|polygon|linestring)";

  private record KeyPart(Name child, String constraint, String column, String referenced) {}

  @Override
  public String schemaOf(String table) throws SQLException {
    return session.connection().getCatalog();
  }

  @Override
  public boolean hasSchema(String schema) throws SQLException {
    return session.number(
            "SELECT COUNT(*) FROM information_schema.schemata WHERE schema_name = ?", schema)
        > 0;
  }

  @Override
  public List<FoundColumn> columns(Name name) throws SQLException {
    long lastSecond = lastTimestamp();
    return session.list(
        "SELECT column_name, data_type, column_type, is_nullable, column_default, extra,"
            + " character_maximum_length, character_octet_length, character_set_name,"
            + " collation_name, numeric_precision, numeric_scale, datetime_precision FROM"
            + " information_schema.columns WHERE table_schema = ? AND table_name = ? ORDER BY"
            + " ordinal_position",
        row -> column(row, lastSecond),
        name.schema(),
        name.table());
  }

  /** In seconds from 1970. MariaDB 11.5 has moved it from 2038 to 2106. */
  private long lastTimestamp() throws SQLException {
    DatabaseMetaData server = session.connection().getMetaData();
    return server.getDatabaseProductName().equals("MariaDB")
            && 100 * server.getDatabaseMajorVersion() + server.getDatabaseMinorVersion() >= 1105
        ? 0xFFFF_FFFFL
        : Integer.MAX_VALUE;
  }

  private static FoundColumn column(ResultSet row, long lastSecond) throws SQLException {
    String extra = requireNonNullElse(row.getString("extra"), "").toLowerCase(Locale.ROOT);
    SqlColumn.Filling filling = SqlColumn.Filling.DEFAULT;
    if (extra.matches(".*(virtual|stored|persistent).*")) {
      filling = SqlColumn.Filling.COMPUTED;
    } else if (extra.contains("auto_increment")) {
      filling = SqlColumn.Filling.GENERATED;
    } else if (requireNonNullElse(row.getString("column_default"), "NULL").equals("NULL")) {
      filling = SqlColumn.Filling.NONE;
    }
    String type = row.getString("data_type").toLowerCase(Locale.ROOT);
    return new FoundColumn(
        field(row, type),
        filling,
        typeOf(row, type, lastSecond),
        extra.contains("on update"),
        row.getString("column_type"),
        row.getString("collation_name"));
  }

  private static Field field(ResultSet row, String type) throws SQLException {
    String name = row.getString("column_name");
    boolean required = row.getString("is_nullable").equals("NO");
    int digits = row.getInt("numeric_precision");
    if ((type.equals("bigint") && row.getString("column_type").contains("unsigned"))
        || (type.equals("bit") && digits == Long.SIZE)) {
      return SystemCatalog.field(name, FieldType.REAL, UNSIGNED_DIGITS, 0, required);
    } else if (type.equals("decimal")) {
      return SystemCatalog.field(
          name, FieldType.REAL, digits, row.getInt("numeric_scale"), required);
    } else if (type.endsWith("char")) {
      return SystemCatalog.field(
          name, FieldType.STRING, row.getInt("character_maximum_length"), UNLIMITED, required);
    }
    FieldType kind =
        switch (type) {
          case "tinyint", "smallint", "mediumint", "int", "bigint", "year" -> FieldType.INTEGER;
          case "bit" -> digits == 1 ? FieldType.BOOLEAN : FieldType.INTEGER;
          case "float", "double" -> FieldType.REAL;
          case "date" -> FieldType.DATE;
          case "datetime", "timestamp" -> FieldType.DATETIME;
          default -> type.matches(".*(text|blob)|json") ? FieldType.TEXT : FieldType.STRING;
        };
    return SystemCatalog.field(name, kind, UNLIMITED, UNLIMITED, required);
  }

  private static ColumnType typeOf(ResultSet row, String type, long lastSecond)
      throws SQLException {
    int secondDigits = row.getInt("datetime_precision");
    int digits = row.getInt("numeric_precision");
    boolean unsigned = row.getString("column_type").contains("unsigned");
    return switch (type) {
      case "float", "double" ->
          new NumberTypes.Floating(
              Dialect.MARIADB,
              type.equals("float"),
              // Without a scale, the precision that is shown limits nothing.
              row.getObject("numeric_scale") == null ? Integer.MAX_VALUE : digits,
              row.getObject("numeric_scale") == null ? UNLIMITED : row.getInt("numeric_scale"),
              unsigned);
      case "tinyint", "smallint", "mediumint", "int" ->
          NumberTypes.Ranged.ofBits(Byte.SIZE * (1 + INTEGERS.indexOf(type)), unsigned);
      case "bigint" -> unsigned ? new NumberTypes.UnsignedLong() : ColumnType.PLAIN;
      case "decimal" -> unsigned ? new NumberTypes.UnsignedDecimal() : ColumnType.PLAIN;
      case "bit" -> new NumberTypes.Bits(digits);
      case "year" -> new NumberTypes.Year();
      case "timestamp" -> new TemporalType(Dialect.MARIADB, secondDigits, false, lastSecond);
      case "date", "datetime" -> new TemporalType(Dialect.MARIADB, secondDigits, false);
      case "time" -> new TextTypes.Time(secondDigits);
      case "char" -> new TextTypes.Padded();
      case "tinytext", "text", "mediumtext" ->
          new TextTypes.Limited(
              row.getLong("character_octet_length"), charset(row.getString("character_set_name")));
      case "uuid" -> new TextTypes.Uuid();
      case "enum", "set" ->
          new TextTypes.Choice(
              members(row.getString("column_type")),
              type.equals("set"),
              row.getString("collation_name").endsWith("_ci"));
      case "inet4", "inet6", "json" -> new ParsedType(type, type, null, false);
      case "binary" -> new BinaryType(row.getInt("character_octet_length"));
      default -> type.matches(BINARY) ? new BinaryType(UNLIMITED) : ColumnType.PLAIN;
    };
  }

  /** Only for counting bytes. */
  private static Charset charset(String name) {
    if (name.startsWith("utf8")) {
      return UTF_8;
    }
    return name.matches("ucs2|utf16.*") ? StandardCharsets.UTF_16BE : StandardCharsets.ISO_8859_1;
  }

  private static List<String> members(String declaration) {
    return MEMBER
        .matcher(declaration)
        .results()
        .map(member -> member.group(1).replace("''", "'").replace("\\\\", "\\"))
        .toList();
  }

  @Override
  public boolean isPlain(Name name) throws SQLException {
    return session.number(
                "SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = ? AND"
                    + " table_name = ? AND table_type = 'BASE TABLE' AND NOT EXISTS (SELECT 1 FROM"
                    + " information_schema.triggers WHERE event_object_schema = ? AND"
                    + " event_object_table = ?)",
                name.schema(),
                name.table(),
                name.schema(),
                name.table())
            > 0
        && seesTriggers(name);
  }

  /**
   * MySQL hides them from a user who may not make any. A right that comes by a role is not seen.
   */
  @Override
  public boolean seesTriggers(Name name) throws SQLException {
    return session.connection().getMetaData().getDatabaseProductName().equals("MariaDB")
        || session.number(
                """
                SELECT COUNT(*) FROM (
                  SELECT grantee, privilege_type FROM information_schema.user_privileges
                  UNION ALL SELECT grantee, privilege_type FROM information_schema.schema_privileges WHERE BINARY ? LIKE table_schema
                  UNION ALL SELECT grantee, privilege_type FROM information_schema.table_privileges WHERE table_schema = ? AND table_name = ?
                ) granted WHERE privilege_type = 'TRIGGER' AND REPLACE(grantee, CHAR(39 USING utf8mb4), '') = CURRENT_USER()
                """,
                name.schema(),
                name.schema(),
                name.table())
            > 0;
  }

  @Override
  public @Nullable String writeProblem(Name name) throws SQLException {
    return session
        .list(
            "SELECT t.engine FROM information_schema.tables t JOIN information_schema.engines e ON"
                + " e.engine = t.engine WHERE t.table_schema = ? AND t.table_name = ? AND"
                + " e.transactions <> 'YES'",
            row -> row.getString(1),
            name.schema(),
            name.table())
        .stream()
        .map(
            engine ->
                "The table %s uses the %s storage engine, which has no transactions, so a failed load could not be rolled back. Convert it to InnoDB."
                    .formatted(Values.quote(name.table()), engine))
        .findFirst()
        .orElse(null);
  }

  /** The server opens every table to answer this. */
  @Override
  public List<Reference> referencesTo(Name name) throws SQLException {
    List<String> view = viewDefinition(name);
    if (view.isEmpty()) {
      return references(
          "BINARY referenced_table_schema = ? AND BINARY referenced_table_name = ?",
          name.schema(),
          name.table());
    }
    // The server rewrites a view's query with every name in full.
    return references(
        "LOCATE(CONCAT('`', referenced_table_schema, '`.`', referenced_table_name, '`'), ?) > 0",
        view.get(0));
  }

  private List<String> viewDefinition(Name name) throws SQLException {
    return session.list(
        "SELECT view_definition FROM information_schema.views WHERE table_schema = ? AND table_name"
            + " = ?",
        row -> row.getString(1),
        name.schema(),
        name.table());
  }

  @Override
  public List<Reference> selfReferences(Name name) throws SQLException {
    return references(
        "table_schema = ? AND table_name = ? AND referenced_table_schema = table_schema AND"
            + " referenced_table_name = table_name",
        name.schema(),
        name.table());
  }

  private List<Reference> references(String where, Object... arguments) throws SQLException {
    Map<List<Object>, List<KeyPart>> keys = new LinkedHashMap<>();
    session
        .list(
            "SELECT table_schema, table_name, constraint_name, column_name, referenced_column_name"
                + " FROM information_schema.key_column_usage WHERE "
                + where
                + " ORDER BY 1, 2, 3, ordinal_position",
            row ->
                new KeyPart(
                    new Name(row.getString(1), row.getString(2)),
                    row.getString(3),
                    row.getString(4),
                    row.getString(5)),
            arguments)
        .forEach(
            part ->
                keys.computeIfAbsent(List.of(part.child, part.constraint), key -> new ArrayList<>())
                    .add(part));
    List<Reference> references = new ArrayList<>();
    for (List<KeyPart> parts : keys.values()) {
      KeyPart first = parts.get(0);
      references.add(
          new Reference(
              first.child,
              parts.stream().map(KeyPart::column).toList(),
              parts.stream().map(KeyPart::referenced).toList(),
              follows(first, "delete_rule"),
              follows(first, "update_rule"),
              true));
    }
    return references;
  }

  /** A user who may only read the child is not shown the rule, which then counts as following. */
  private boolean follows(KeyPart key, String rule) throws SQLException {
    return session.number(
            "SELECT COUNT(*) FROM information_schema.referential_constraints WHERE"
                + " constraint_schema = ? AND table_name = ? AND constraint_name = ? AND "
                + rule
                + " IN ('RESTRICT', 'NO ACTION')",
            key.child.schema(),
            key.child.table(),
            key.constraint)
        == 0;
  }

  @Override
  public boolean mayBeReferenced(Name name, String column) throws SQLException {
    return session.number(
                "SELECT COUNT(*) FROM information_schema.statistics WHERE table_schema = ? AND"
                    + " table_name = ? AND column_name = ?",
                name.schema(),
                name.table(),
                column)
            > 0
        || !viewDefinition(name).isEmpty();
  }
}
