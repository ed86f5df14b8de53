package dev.drover.sql.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.catalog.FoundColumn;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.type.BinaryType;
import dev.drover.sql.type.ColumnType;
import dev.drover.sql.type.DeclaredTypes;
import dev.drover.sql.type.NumberTypes;
import dev.drover.sql.type.TemporalType;
import org.jspecify.annotations.Nullable;

/**
 * The column that a field wants in another database.
 *
 * @param isLong whether MariaDB must keep its text outside the row
 * @param isKey whether it is in a key, and so is compared by code point on PostgreSQL too
 */
public record OutsideColumn(
    Dialect dialect,
    String name,
    Field field,
    @Nullable NativeType nativeType,
    boolean isLong,
    boolean isKey) {
  private static final int POSTGRES_NAME_BYTES = 63;
  private static final int MARIADB_NAME_CHARACTERS = 64;
  private static final int POSTGRES_MOST_VARCHAR = 10_485_760;
  private static final int MARIADB_MOST_VARCHAR = 255;

  /** One that is added to a table which has no definition of its fields. */
  public static OutsideColumn added(Dialect dialect, String name, Field field) {
    return new OutsideColumn(
        dialect, name, field, null, field.length() > MARIADB_MOST_VARCHAR, false);
  }

  /** Whether the database takes this as the name of a table or column, and keeps it whole. */
  public static boolean isName(Dialect dialect, String name) {
    return !name.isEmpty()
        && name.indexOf(0) < 0
        && (dialect == Dialect.POSTGRESQL
            ? name.getBytes(UTF_8).length <= POSTGRES_NAME_BYTES
            : name.length() <= MARIADB_NAME_CHARACTERS
                && name.equals(name.stripTrailing())
                && name.codePoints().allMatch(Character::isBmpCodePoint));
  }

  /** As {@link #isName}, and no name that the database gives every table. */
  public static boolean isColumnName(Dialect dialect, String name) {
    return isName(dialect, name)
        && !name.matches(
            dialect == Dialect.POSTGRESQL
                ? "tableoid|[xc]m(in|ax)|ctid"
                : "(?i)db_(row_id|trx_id|roll_ptr)|fts_doc_id");
  }

  private boolean isPostgres() {
    return dialect == Dialect.POSTGRESQL;
  }

  /** As the database prints it. */
  String sqlType() {
    if (nativeType == NativeType.BINARY && !isPostgres() && isKey) {
      return "varbinary(%d)".formatted((field.length() + 1) / 2);
    } else if (nativeType != null) {
      return nativeType.sql(dialect);
    }
    return switch (field.type()) {
      case STRING, TEXT, UNTYPED ->
          isUnbounded()
              ? (isPostgres() ? "text" : "longtext")
              : (isPostgres() ? "character varying(%d)" : "varchar(%d)").formatted(field.length());
      case INTEGER -> "bigint";
      case REAL -> decimal(field.columnDigits(), field.columnDecimals());
      case DATE -> "date";
      case DATETIME -> isPostgres() ? "timestamp without time zone" : "datetime(6)";
      case BOOLEAN -> isPostgres() ? "boolean" : "tinyint(1)";
    };
  }

  private String decimal(int digits, int decimals) {
    return (isPostgres() ? "numeric(%d,%d)" : "decimal(%d,%d)").formatted(digits, decimals);
  }

  private boolean isUnbounded() {
    return field.length() == Field.UNLIMITED
        || (isPostgres() ? field.length() > POSTGRES_MOST_VARCHAR : isLong);
  }

  /** Whether it is made with a collation that compares by code point. */
  boolean isCollated() {
    return nativeType == null && field.type().isText() && (isKey || !isPostgres());
  }

  /** The column as its database will describe it once it is made. */
  FoundColumn whenMade() {
    FieldType type = field.type();
    int length = Field.UNLIMITED;
    int decimals = Field.UNLIMITED;
    ColumnType behaviour = ColumnType.PLAIN;
    if (nativeType != null) {
      behaviour = nativeType.behaviour(dialect);
    } else if (type.isText()) {
      type = isUnbounded() ? FieldType.TEXT : FieldType.STRING;
      length = isUnbounded() ? length : field.length();
    } else if (type == FieldType.REAL) {
      length = field.columnDigits();
      decimals = field.columnDecimals();
    } else if (type.isTemporal()) {
      behaviour =
          new TemporalType(
              dialect,
              isPostgres() || type == FieldType.DATETIME ? TemporalType.MICROSECONDS : 0,
              false);
    } else if (type == FieldType.BOOLEAN && !isPostgres()) {
      type = FieldType.INTEGER;
      behaviour = NumberTypes.Ranged.ofBits(Byte.SIZE, false);
    }
    return new FoundColumn(
        new Field("", name, type, length, decimals, field.required(), false),
        SqlColumn.Filling.NONE,
        behaviour,
        false,
        sqlType(),
        !isCollated() ? null : isPostgres() ? "C" : "utf8mb4_nopad_bin");
  }

  /**
   * Whether the column is of the field's kind, so that once it is {@link #widened} it stores each
   * value as given, or refuses it.
   */
  public boolean suits(FoundColumn found) {
    Field held = found.field();
    if (nativeType == NativeType.BINARY) {
      return found.type() instanceof BinaryType;
    } else if (nativeType != null) {
      return found.sqlType().equals(sqlType())
          || found.type().equals(nativeType.behaviour(dialect));
    }
    return switch (field.type()) {
      case STRING, TEXT, UNTYPED -> held.type().isText() && !(found.type() instanceof BinaryType);
      case REAL ->
          found.type() instanceof NumberTypes.AnyScale
              || (held.decimals() != Field.UNLIMITED && (isDecimal(found) || hasDigits(held)));
      case BOOLEAN -> held.type() == FieldType.BOOLEAN || found.sqlType().startsWith("tinyint");
      default -> held.type() == field.type();
    };
  }

  private static boolean isDecimal(FoundColumn found) {
    return found.sqlType().matches("(numeric|decimal)\\(\\d+,\\d+\\)")
        && found.field().decimals() != Field.UNLIMITED;
  }

  static boolean isVarchar(FoundColumn found) {
    return found.sqlType().matches("(varchar|character varying)\\(\\d+\\)");
  }

  private boolean hasDigits(Field held) {
    return held.decimals() >= field.columnDecimals()
        && held.length() - held.decimals() >= field.columnDigits() - field.columnDecimals();
  }

  /** A column that suits the field, with room for its own values and the field's. */
  FoundColumn widened(FoundColumn found) {
    Field held = found.field();
    if (nativeType != null) {
      return found;
    } else if (isVarchar(found)
        && (field.length() == Field.UNLIMITED || field.length() > held.length())) {
      FoundColumn made = whenMade();
      return resized(found, made.field(), made.sqlType());
    } else if (field.type() == FieldType.REAL && isDecimal(found) && !hasDigits(held)) {
      int decimals = Math.max(held.decimals(), field.columnDecimals());
      int digits =
          decimals
              + Math.max(
                  held.length() - held.decimals(), field.columnDigits() - field.columnDecimals());
      return resized(
          found,
          new Field("", name, FieldType.REAL, digits, decimals, false, false),
          decimal(digits, decimals));
    }
    return found;
  }

  private static FoundColumn resized(FoundColumn found, Field size, String sqlType) {
    return new FoundColumn(
        size.renamed("", found.name()).withRequired(found.field().required()),
        found.filling(),
        found.type(),
        found.stamped(),
        sqlType,
        found.collation());
  }

  /** The field in a column that suits it. */
  SqlColumn in(FoundColumn found) {
    Field held = found.field();
    ColumnType behaviour = found.type();
    int length = field.length();
    if (nativeType == NativeType.NUMERIC) {
      behaviour = nativeType.behaviour(dialect);
    } else if (field.type() == FieldType.BOOLEAN && held.type() == FieldType.INTEGER) {
      behaviour = new DeclaredTypes.Flag();
    } else if (field.type() == FieldType.REAL && nativeType == null) {
      behaviour = new DeclaredTypes.Decimal();
    } else if (field.type().isText() && held.length() != Field.UNLIMITED) {
      // Servers cut the spaces at the end of a longer text without a word.
      length = length == Field.UNLIMITED ? held.length() : Math.min(length, held.length());
    }
    if (behaviour.equals(ColumnType.PLAIN) && found.comparesByCodePoint()) {
      behaviour = new DeclaredTypes.ExactText();
    }
    return new SqlColumn(
        dialect.quote(found.name()),
        new Field(
            field.id(),
            field.name(),
            length != Field.UNLIMITED && field.type().isText() ? FieldType.STRING : field.type(),
            length,
            field.decimals(),
            field.required() || held.required(),
            nativeType == null),
        found.filling(),
        behaviour,
        found.stamped());
  }

  /** What stands for the column in a query while it is not there. */
  String absent() {
    return isPostgres() ? "CAST(NULL AS %s)".formatted(sqlType()) : "NULL";
  }

  /**
   * SQL for the values of a column that holds another field, as this one holds them. They are known
   * to convert without loss.
   */
  String converted(FoundColumn found, Field old) {
    String column = dialect.quote(found.name());
    if (!old.type().convertsTo(field.type())) {
      return absent();
    } else if (!isPostgres()) {
      return TableChange.respelt("CAST(%s AS CHAR(80))".formatted(column), old, field)
          .orElse(column);
    }
    String value = column;
    if (field.type().isText() && old.type() == FieldType.DATETIME) {
      value =
          "RTRIM(RTRIM(to_char(%s, 'YYYY-MM-DD\"T\"HH24:MI:SS.US'), '0'), '.')".formatted(column);
    } else if (field.type().isText()
        && old.type() == FieldType.REAL
        && old.decimals() == Field.UNLIMITED) {
      value = "trim_scale(CAST(%s AS numeric))".formatted(column);
    } else if (old.type() != field.type()
        && (old.type().isNumber()
            ? field.type() == FieldType.BOOLEAN
            : old.type() == FieldType.BOOLEAN && field.type().isNumber())) {
      value = "CAST(%s AS integer)".formatted(column);
    }
    // A cast to a sized text would cut where an assignment refuses.
    return "CAST(%s AS %s)"
        .formatted(value, nativeType == null && field.type().isText() ? "text" : sqlType());
  }
}
