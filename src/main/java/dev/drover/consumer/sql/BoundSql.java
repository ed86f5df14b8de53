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
import dev.drover.sql.user.UntypedText;
import dev.drover.sql.user.UserSql;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A statement, and where each of its values comes from. */
record BoundSql(UserSql sql, List<Function<@Nullable Object[], @Nullable Object>> values) {
  /** Without an input, every name is a parameter. */
  static List<BoundSql> bind(
      List<UserSql> statements, @Nullable Shape input, Planning planning, Place place) {
    statements.stream()
        .flatMap(sql -> UntypedText.misreadAmong(planning.parameters().untyped(), sql).stream())
        .forEach(problem -> place.problem(ErrorCode.INVALID_PARAMETER, problem));
    return statements.stream()
        .map(
            sql ->
                new BoundSql(
                    sql,
                    sql.names().stream()
                        .map(name -> bind(name, sql, input, planning, place))
                        .toList()))
        .toList();
  }

  private static Function<@Nullable Object[], @Nullable Object> bind(
      String name, UserSql sql, @Nullable Shape input, Planning planning, Place place) {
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
    return record -> valueOf(name, record[position], sql);
  }

  private static @Nullable Object valueOf(String field, @Nullable Object value, UserSql sql) {
    try {
      return Values.convert(
          value instanceof Cell cell ? plain(cell, sql) : value, FieldType.UNTYPED);
    } catch (BadValue e) {
      throw new BadValue(e.fault().inField(field, Values.textOrNull(value)));
    }
  }

  private static Object plain(Cell cell, UserSql sql) {
    Object value = cell.ownValue();
    if (value instanceof String text && UntypedText.couldBeMisread(cell, sql)) {
      throw BadValue.of(
          text,
          "could be read by the database as another value than the file means. Give the field a"
              + " type: date, datetime, real or string.");
    }
    return value;
  }

  /** Throws {@link BadValue} for a value that cannot be bound. */
  @Nullable Object[] argumentsFor(@Nullable Object[] record) {
    return values.stream().map(value -> value.apply(record)).toArray();
  }
}
