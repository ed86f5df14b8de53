package dev.drover.consumer.sql;

import dev.drover.definition.Place;
import dev.drover.plan.Parameters;
import dev.drover.plan.Planning;
import dev.drover.plan.Shape;
import dev.drover.record.BadValue;
import dev.drover.record.Cell;
import dev.drover.record.ErrorCode;
import dev.drover.record.FieldType;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.sql.user.UserSql;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A statement, and where each of its values comes from. */
record BoundSql(UserSql sql, List<Function<@Nullable Object[], @Nullable Object>> values) {
  private static final Pattern DAY_OR_MONTH_FIRST =
      Pattern.compile("\\s*\\d\\d?([./-])\\d\\d?\\1(\\d\\d|\\d{4})(\\s.*)?");
  private static final Pattern POINT_OR_THOUSANDS = Pattern.compile("\\s*-?\\d{1,3}\\.\\d{3}\\s*");

  /** Without an input, every name is a parameter. */
  static List<BoundSql> bind(
      List<UserSql> statements, @Nullable Shape input, Planning planning, Place place) {
    return statements.stream()
        .map(
            sql ->
                new BoundSql(
                    sql,
                    sql.names().stream().map(name -> bind(name, input, planning, place)).toList()))
        .toList();
  }

  private static Function<@Nullable Object[], @Nullable Object> bind(
      String name, @Nullable Shape input, Planning planning, Place place) {
    Parameters parameters = planning.parameters();
    int position = input == null ? -1 : input.fields().indexOf(name);
    if (parameters.has(name)) {
      if (position >= 0) {
        place.problem(
            ":%s is both a parameter and a field. Rename one of the two.".formatted(name));
      }
      return record -> parameters.valueOf(name);
    } else if (input == null) {
      place.problem(
          "Unknown parameter :%s.%s Declare it under parameters."
              .formatted(name, Identifiers.suggestion(name, parameters.ids())));
    } else if (!input.offers(name)) {
      place.problem(
          planning.workspace() == null ? ErrorCode.INVALID_DEFINITION : ErrorCode.COLUMN_NOT_FOUND,
          ":%s is neither a parameter nor a field.%s%s"
              .formatted(
                  name,
                  Identifiers.suggestion(name, input.fields().ids()),
                  planning.describeHeaders()));
    }
    return record -> valueOf(name, record[position]);
  }

  private static @Nullable Object valueOf(String field, @Nullable Object value) {
    try {
      return Values.convert(value instanceof Cell cell ? plain(cell) : value, FieldType.UNTYPED);
    } catch (BadValue e) {
      throw new BadValue(e.fault().inField(field, Values.textOrNull(value)));
    }
  }

  /** Text without a type is read by the database, which knows nothing of its file's ways. */
  private static Object plain(Cell cell) {
    Object value = cell.ownValue();
    if (value instanceof String text
        && (DAY_OR_MONTH_FIRST.matcher(text).matches()
            || (POINT_OR_THOUSANDS.matcher(text).matches()
                && !cell.spells(new BigDecimal(text.strip()))))) {
      throw BadValue.of(
          text,
          "could be read by the database as another value than the file means. Give the field a"
              + " type: date, real or string.");
    }
    return value;
  }

  /** Throws {@link BadValue} for a value that cannot be bound. */
  @Nullable Object[] argumentsFor(@Nullable Object[] record) {
    return values.stream().map(value -> value.apply(record)).toArray();
  }
}
