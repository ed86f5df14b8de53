package dev.drover.sql.ddl;

import static java.util.Objects.requireNonNull;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.type.BinaryType;
import dev.drover.sql.type.ColumnType;
import dev.drover.sql.type.DeclaredTypes;
import dev.drover.sql.type.NumberTypes;
import dev.drover.sql.type.ParsedType;
import dev.drover.sql.type.TemporalType;
import dev.drover.sql.type.TextTypes;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column type that no field type stands for, which {@code columnTypes} may ask for in another
 * database. Where MariaDB and MySQL lack it, or would alter its values, the field's own type is
 * used.
 */
public enum NativeType {
  FLOAT(FieldType.REAL, "real", "float"),
  DOUBLE(FieldType.REAL, "double precision", "double"),
  NUMERIC(FieldType.REAL, "numeric", "decimal(65,30)"),
  BINARY(FieldType.TEXT, "bytea", "longblob"),
  TIME(FieldType.TEXT, "time without time zone", "time(6)"),
  TIMESTAMPTZ(FieldType.DATETIME, "timestamp with time zone", null),
  TIMETZ(FieldType.TEXT, "time with time zone", null),
  INTERVAL(FieldType.TEXT, "interval", null),
  UUID(FieldType.TEXT, "uuid", null),
  JSON(FieldType.TEXT, "json", null),
  JSONB(FieldType.TEXT, "jsonb", null),
  INET(FieldType.TEXT, "inet", null),
  CIDR(FieldType.TEXT, "cidr", null),
  MACADDR(FieldType.TEXT, "macaddr", null);

  private final FieldType holds;
  private final String postgresql;
  private final @Nullable String mariadb;

  NativeType(FieldType holds, String postgresql, @Nullable String mariadb) {
    this.holds = holds;
    this.postgresql = postgresql;
    this.mariadb = mariadb;
  }

  public static Optional<NativeType> named(String label) {
    return Stream.of(values()).filter(type -> type.label().equals(label)).findFirst();
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Why it cannot hold the field's values. */
  public Optional<String> problemWith(Field field) {
    if (holds.isText() ? !field.type().isText() : field.type() != holds) {
      return Optional.of(
          "A %s column is for a %s field."
              .formatted(label(), holds.isText() ? "string or text" : holds.label()));
    }
    return holds == FieldType.REAL && field.length() != Field.UNLIMITED
        ? Optional.of(
            "A %s column has no length or decimals. Remove them from the field.".formatted(label()))
        : Optional.empty();
  }

  public boolean isIn(Dialect dialect) {
    return dialect == Dialect.POSTGRESQL || mariadb != null;
  }

  String sql(Dialect dialect) {
    return dialect == Dialect.POSTGRESQL ? postgresql : requireNonNull(mariadb);
  }

  ColumnType behaviour(Dialect dialect) {
    boolean isPostgres = dialect == Dialect.POSTGRESQL;
    return switch (this) {
      case FLOAT, DOUBLE -> new NumberTypes.Floating(dialect, this == FLOAT, Field.UNLIMITED);
      case NUMERIC -> isPostgres ? new NumberTypes.AnyScale() : new DeclaredTypes.Unrounded();
      case BINARY -> new BinaryType(Field.UNLIMITED);
      case TIMESTAMPTZ -> new TemporalType(dialect, TemporalType.MICROSECONDS, true);
      case UUID -> new TextTypes.Uuid();
      default ->
          isPostgres
              ? new ParsedType(label(), postgresql, null, false)
              : new TextTypes.Time(TemporalType.MICROSECONDS);
    };
  }
}
