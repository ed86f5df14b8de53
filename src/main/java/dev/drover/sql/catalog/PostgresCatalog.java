package dev.drover.sql.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.sql.Session;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.type.BinaryType;
import dev.drover.sql.type.ColumnType;
import dev.drover.sql.type.NumberTypes;
import dev.drover.sql.type.ParsedType;
import dev.drover.sql.type.TemporalType;
import dev.drover.sql.type.TextTypes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads PostgreSQL's {@code pg_catalog}. */
record PostgresCatalog(Session session) implements SystemCatalog {
  private static final int UNLIMITED = Field.UNLIMITED;

  /** What a type modifier has on top of a declared size. */
  private static final int HEADER = 4;

  private static final int NAME_BYTES = 63;

  private static final String RELATION =
      "(SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE n.nspname"
          + " = ? AND c.relname = ? AND c.relkind IN ('r', 'p', 'v', 'm', 'f'))";

  /** Follows domains down to their base type, and gathers their sizes, NOT NULLs and defaults. */
  private static final String COLUMNS =
      """
      WITH RECURSIVE c (number, name, type, modifier, required, fallback, is_identity, is_computed, is_domain, collation_id) AS (
        SELECT attnum, attname, atttypid, atttypmod, attnotnull, pg_get_expr(adbin, adrelid) COLLATE "C",
          attidentity <> '', attgenerated <> '', false, attcollation
        FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
        WHERE attrelid = %s AND attnum > 0 AND NOT attisdropped
        UNION ALL
        SELECT number, name, typbasetype, typtypmod, required OR typnotnull, COALESCE(fallback, typdefault) COLLATE "C",
          is_identity, is_computed, true, collation_id
        FROM c JOIN pg_type t ON t.oid = type WHERE typtype = 'd')
      SELECT c.*, typname, typtype = 'e' AS is_enum,
        format_type(type, modifier) AS sized, format_type(type, -1) AS unsized,
        (SELECT NULLIF(collname, 'default') FROM pg_collation k WHERE k.oid = collation_id) AS collation_name
      FROM c JOIN pg_type t ON t.oid = type WHERE typtype <> 'd' ORDER BY number
      """
          .formatted(RELATION);

  private static final String UNIQUE_KEYS =
      """
      SELECT relname, attname FROM pg_index JOIN pg_class c ON c.oid = indexrelid
        CROSS JOIN unnest(indkey) WITH ORDINALITY u (number, place)
        JOIN pg_attribute ON attrelid = indrelid AND attnum = number
      WHERE indrelid = %s AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL
        AND place <= indnkeyatts
      ORDER BY relname, place
      """
          .formatted(RELATION);

  /** The table with its partitions and heirs, and what lies behind it if it is a view. */
  private static final String FAMILY =
      """
      WITH RECURSIVE family (id) AS (
        SELECT %s
        UNION
        SELECT part.id FROM family, LATERAL (
          SELECT inhrelid FROM pg_inherits WHERE inhparent = family.id
          UNION ALL
          SELECT refobjid FROM pg_rewrite r JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid
          WHERE ev_class = family.id AND ev_type = '1' AND refclassid = 'pg_class'::regclass) part (id))
      """
          .formatted(RELATION);

  /** A partition's copy of a foreign key is left out where the key itself is listed. */
  private static final String REFERENCES =
      FAMILY
          + """
          SELECT nspname, relname,
            ARRAY(SELECT attname::text FROM unnest(k.conkey) WITH ORDINALITY u (number, place)
              JOIN pg_attribute ON attrelid = k.conrelid AND attnum = number ORDER BY place),
            ARRAY(SELECT attname::text FROM unnest(k.confkey) WITH ORDINALITY u (number, place)
              JOIN pg_attribute ON attrelid = k.confrelid AND attnum = number ORDER BY place),
            k.confdeltype IN ('c', 'n', 'd'), k.confupdtype IN ('c', 'n', 'd'),
            has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')
              AND NOT row_security_active(c.oid)
          FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid JOIN pg_namespace n ON n.oid = c.relnamespace
          WHERE k.contype = 'f' AND k.confrelid IN (SELECT id FROM family) AND NOT EXISTS (
            SELECT 1 FROM pg_constraint p WHERE p.oid = k.conparentid AND p.confrelid IN (SELECT id FROM family))
          ORDER BY 1, 2, k.conname
          """;

  @Override
  public String schemaOf(String table) throws SQLException {
    return session
        .list(
            "SELECT COALESCE((SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid ="
                + " relnamespace WHERE relname = ? AND pg_table_is_visible(c.oid)),"
                + " current_schema(), '')",
            row -> row.getString(1),
            table)
        .get(0);
  }

  @Override
  public boolean hasSchema(String schema) throws SQLException {
    return session.number("SELECT COUNT(*) FROM pg_namespace WHERE nspname = ?", schema) > 0;
  }

  @Override
  public List<FoundColumn> columns(Name name) throws SQLException {
    return session.list(COLUMNS, PostgresCatalog::column, name.schema(), name.table());
  }

  private static FoundColumn column(ResultSet row) throws SQLException {
    String fallback = row.getString("fallback");
    SqlColumn.Filling filling =
        fallback == null ? SqlColumn.Filling.NONE : SqlColumn.Filling.DEFAULT;
    if (row.getBoolean("is_computed")) {
      filling = SqlColumn.Filling.COMPUTED;
    } else if (row.getBoolean("is_identity")
        || (fallback != null && fallback.contains("nextval("))) {
      filling = SqlColumn.Filling.GENERATED;
    }
    String type = row.getString("typname");
    int modifier = row.getInt("modifier");
    int length = UNLIMITED;
    int decimals = UNLIMITED;
    ColumnType behaviour = typeOf(row, type, modifier);
    if (modifier >= 0 && type.matches("varchar|bpchar")) {
      length = modifier - HEADER;
    } else if (modifier >= 0 && type.equals("numeric")) {
      int digits = (modifier - HEADER) >> 16;
      // Eleven bits, with a sign.
      int scale = (modifier - HEADER) << 21 >> 21;
      boolean isUsual = scale >= 0 && scale <= digits;
      length = isUsual ? digits : UNLIMITED;
      decimals = isUsual ? scale : UNLIMITED;
      behaviour = isUsual ? ColumnType.PLAIN : new NumberTypes.Rounded(digits, scale);
    }
    return new FoundColumn(
        SystemCatalog.field(
            row.getString("name"), fieldTypeOf(type), length, decimals, row.getBoolean("required")),
        filling,
        behaviour,
        false,
        row.getBoolean("is_domain") ? "domain" : row.getString("sized"),
        row.getString("collation_name"));
  }

  private static FieldType fieldTypeOf(String type) {
    return switch (type) {
      case "int2", "int4", "int8", "oid" -> FieldType.INTEGER;
      case "numeric", "float4", "float8" -> FieldType.REAL;
      case "date" -> FieldType.DATE;
      case "timestamp", "timestamptz" -> FieldType.DATETIME;
      case "bool" -> FieldType.BOOLEAN;
      default -> type.matches(".*text|json.*|bytea") ? FieldType.TEXT : FieldType.STRING;
    };
  }

  private static ColumnType typeOf(ResultSet row, String type, int modifier) throws SQLException {
    return switch (type) {
      case "int2" -> NumberTypes.Ranged.ofBits(Short.SIZE, false);
      case "int4" -> NumberTypes.Ranged.ofBits(Integer.SIZE, false);
      // It would take a negative number for a large one.
      case "oid" -> NumberTypes.Ranged.ofBits(Integer.SIZE, true);
      case "int8", "bool", "varchar", "text", "citext" -> ColumnType.PLAIN;
      case "numeric" -> new NumberTypes.AnyScale();
      case "float4", "float8" ->
          new NumberTypes.Floating(Dialect.POSTGRESQL, type.equals("float4"), UNLIMITED);
      case "date", "timestamp", "timestamptz" ->
          new TemporalType(
              Dialect.POSTGRESQL,
              modifier < 0 ? TemporalType.MICROSECONDS : modifier,
              type.endsWith("tz"));
      case "bpchar" -> new TextTypes.Padded();
      case "char" -> new TextTypes.Limited(1, UTF_8);
      case "name" -> new TextTypes.Limited(NAME_BYTES, UTF_8);
      case "uuid" -> new TextTypes.Uuid();
      case "bytea" -> new BinaryType(UNLIMITED);
      default ->
          new ParsedType(
              type,
              row.getString("sized"),
              // A numeric's size rounds or refuses, and never cuts.
              modifier < 0 || type.equals("_numeric") ? null : row.getString("unsized"),
              row.getBoolean("is_domain") && row.getBoolean("is_enum"));
    };
  }

  /**
   * By their indexes' names. The driver would count an index that failed to build, whose values may
   * repeat, and the columns that an index only includes.
   */
  Map<String, List<Integer>> uniqueKeys(Name name, List<String> columns) throws SQLException {
    Map<String, List<Integer>> keys = new LinkedHashMap<>();
    session.forEach(
        UNIQUE_KEYS,
        new Object[] {name.schema(), name.table()},
        row ->
            keys.computeIfAbsent(row.getString(1), index -> new ArrayList<>())
                .add(columns.indexOf(row.getString(2))));
    return keys;
  }

  @Override
  public boolean isPlain(Name name) throws SQLException {
    return session.number(
            FAMILY
                + "SELECT COUNT(*) FROM family JOIN pg_class c ON c.oid = id WHERE relkind NOT IN"
                + " ('r', 'p') OR relhasrules OR relrowsecurity OR EXISTS (SELECT 1 FROM pg_trigger"
                + " WHERE tgrelid = id AND NOT tgisinternal)",
            name.schema(),
            name.table())
        == 0;
  }

  @Override
  public @Nullable String writeProblem(Name name) {
    return null;
  }

  @Override
  public List<Reference> referencesTo(Name name) throws SQLException {
    return session.list(
        REFERENCES,
        row ->
            new Reference(
                new Name(row.getString(1), row.getString(2)),
                List.of((String[]) row.getArray(3).getArray()),
                List.of((String[]) row.getArray(4).getArray()),
                row.getBoolean(5),
                row.getBoolean(6),
                row.getBoolean(7)),
        name.schema(),
        name.table());
  }

  @Override
  public List<Reference> selfReferences(Name name) throws SQLException {
    // A key may be declared on one partition alone.
    List<Name> parts =
        session.list(
            "SELECT nspname, relname FROM pg_partition_tree(%s) JOIN pg_class c ON c.oid = relid JOIN pg_namespace n ON n.oid = relnamespace"
                .formatted(RELATION),
            row -> new Name(row.getString(1), row.getString(2)),
            name.schema(),
            name.table());
    return referencesTo(name).stream()
        .filter(key -> key.child().equals(name) || parts.contains(key.child()))
        .map(key -> key.of(name))
        .toList();
  }

  @Override
  public boolean mayBeReferenced(Name name, String column) {
    return true;
  }
}
