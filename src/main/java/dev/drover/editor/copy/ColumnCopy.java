package dev.drover.editor.copy;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.ddl.NativeType;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.type.BinaryType;
import dev.drover.sql.type.ColumnType;
import dev.drover.sql.type.DeclaredTypes;
import dev.drover.sql.type.NumberTypes;
import dev.drover.sql.type.ParsedType;
import dev.drover.sql.type.TemporalType;
import dev.drover.sql.type.TextTypes;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The field and column that hold every value of a source column in the target database.
 *
 * @param remark what to tell about the choice, as the rest of a sentence that starts with the
 *     column
 */
record ColumnCopy(Field field, @Nullable NativeType nativeType, @Nullable String remark) {
  private static final int UUID_CHARACTERS = 36;
  private static final int SHORT_TEXT = 64;
  private static final Pattern SIZED_BINARY = Pattern.compile("(?:var)?binary\\((\\d+)\\)");

  /**
   * SQL that is true of a value which the usual type for the column could not hold, if there can be
   * any.
   */
  static Optional<String> needsOtherType(SqlColumn source, Dialect to) {
    if (source.type() instanceof TextTypes.Time && to == Dialect.POSTGRESQL) {
      return Optional.of("%1$s < '00:00:00' OR %1$s >= '24:00:00'".formatted(source.sql()));
    } else if (to != Dialect.POSTGRESQL && isLargeDecimal(source, to)) {
      return Optional.of(
          "%1$s <> ROUND(%1$s, %2$d) OR ABS(%1$s) >= 1%3$s"
              .formatted(
                  source.sql(),
                  DeclaredTypes.Unrounded.DECIMALS,
                  "0".repeat(DeclaredTypes.Unrounded.WHOLE_DIGITS)));
    }
    return Optional.empty();
  }

  /** SQL that is true of a value which cannot be copied, and what such values are. */
  static Optional<Map.Entry<String, String>> cannotBeCopied(
      SqlColumn source, Dialect from, Dialect to) {
    FieldType type = source.field().type();
    String condition = null;
    String what = "";
    if (type.isTemporal() && from == Dialect.POSTGRESQL) {
      condition = "%1$s < '0001-01-01' OR %1$s >= '10000-01-01'";
      what = "dates that are infinite or outside the years 1 to 9999";
    } else if (type.isTemporal()) {
      condition = "CONCAT(%1$s) LIKE '0000%%' OR CONCAT(%1$s) LIKE '%%-00%%'";
      what = "zero dates";
    } else if (type == FieldType.REAL && from == Dialect.POSTGRESQL) {
      condition = "CAST(%1$s AS text) IN ('NaN', 'Infinity', '-Infinity')";
      what = "NaN or infinity";
    } else if (type.isText()
        && !source.isBinary()
        && from != Dialect.POSTGRESQL
        && to == Dialect.POSTGRESQL) {
      condition = "LOCATE(X'00', CAST(CONVERT(%1$s USING utf8mb4) AS BINARY)) > 0";
      what = "text with a NUL character";
    }
    return condition == null
        ? Optional.empty()
        : Optional.of(Map.entry(condition.formatted(source.sql()), what));
  }

  private static boolean isLargeDecimal(SqlColumn source, Dialect to) {
    Field field = source.field();
    int mostDecimals =
        to == Dialect.POSTGRESQL ? Field.STORED_DIGITS : DeclaredTypes.Unrounded.DECIMALS;
    return field.type() == FieldType.REAL
        && !(source.type() instanceof NumberTypes.Floating)
        && (field.length() == Field.UNLIMITED
            || field.length() > Field.MOST_DIGITS
            || field.decimals() > mostDecimals);
  }

  /**
   * @param sqlType the source's, as it prints it
   * @param needsOther whether any value meets {@link #needsOtherType}
   */
  static ColumnCopy of(SqlColumn source, String sqlType, boolean needsOther, Dialect to) {
    Field field = source.field();
    ColumnType type = source.type();
    if (type instanceof NumberTypes.Floating floating) {
      // With declared decimals, it is read with more digits than a float keeps.
      boolean isSingle = floating.single() && floating.decimals() == Field.UNLIMITED;
      return new ColumnCopy(field, isSingle ? NativeType.FLOAT : NativeType.DOUBLE, null);
    } else if (isLargeDecimal(source, to)) {
      return needsOther
          ? new ColumnCopy(
              text(field, Field.UNLIMITED),
              null,
              "has numbers with more digits than a decimal there holds, so it is copied as text")
          : new ColumnCopy(
              field.withoutLimits(FieldType.REAL).withRequired(field.required()),
              NativeType.NUMERIC,
              null);
    } else if (type instanceof TemporalType temporal && temporal.zoned()) {
      return to == Dialect.POSTGRESQL
          ? new ColumnCopy(field, NativeType.TIMESTAMPTZ, null)
          : new ColumnCopy(field, null, "is copied in UTC");
    } else if (!field.type().isText()) {
      return new ColumnCopy(field, null, null);
    } else if (type instanceof BinaryType) {
      Matcher sized = SIZED_BINARY.matcher(sqlType);
      return new ColumnCopy(
          text(field, sized.matches() ? 2 * Integer.parseInt(sized.group(1)) : Field.UNLIMITED),
          NativeType.BINARY,
          sqlType.matches("(?s).*(blob|binary|bytea).*|domain")
              ? null
              : "is a %s, and is copied as its bytes".formatted(sqlType));
    } else if (type instanceof TextTypes.Time) {
      return needsOther
          ? new ColumnCopy(
              text(field, SHORT_TEXT),
              NativeType.INTERVAL,
              "has times outside a day, so it becomes an interval")
          : new ColumnCopy(text(field, SHORT_TEXT), NativeType.TIME, null);
    } else if (type instanceof TextTypes.Uuid) {
      return new ColumnCopy(text(field, UUID_CHARACTERS), NativeType.UUID, null);
    } else if (type instanceof TextTypes.Choice choice) {
      IntSummaryStatistics lengths =
          choice.members().stream().mapToInt(String::length).summaryStatistics();
      return new ColumnCopy(
          text(
              field,
              choice.isSet() ? (int) (lengths.getSum() + lengths.getCount()) : lengths.getMax()),
          null,
          null);
    } else if (sqlType.equals("json")) {
      return new ColumnCopy(text(field, Field.UNLIMITED), NativeType.JSON, null);
    } else if (type instanceof ParsedType parsed) {
      return parsed(field, parsed, to);
    }
    return new ColumnCopy(text(field, field.length()), null, null);
  }

  private static ColumnCopy parsed(Field field, ParsedType type, Dialect to) {
    NativeType same =
        NativeType.named(type.name())
            .filter(
                named ->
                    named.isIn(to)
                        && named.problemWith(field).isEmpty()
                        && named != NativeType.BINARY)
            .orElse(null);
    boolean isShort = type.name().matches("time|timetz|inet[46]?|cidr|macaddr");
    return new ColumnCopy(
        text(field, isShort ? SHORT_TEXT : Field.UNLIMITED),
        same,
        same == null
            ? "is of the type %s, and is copied as text".formatted(Values.quote(type.sql()))
            : null);
  }

  static Field text(Field field, int length) {
    return new Field(
        field.id(),
        field.name(),
        length == Field.UNLIMITED ? FieldType.TEXT : FieldType.STRING,
        length == Field.UNLIMITED ? length : Math.max(1, length),
        Field.UNLIMITED,
        field.required(),
        false);
  }
}
