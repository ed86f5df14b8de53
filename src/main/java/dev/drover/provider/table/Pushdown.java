package dev.drover.provider.table;

import static java.util.Objects.requireNonNull;

import dev.drover.formula.FormulaCompiler;
import dev.drover.formula.Syntax;
import dev.drover.record.BadValue;
import dev.drover.record.Cell;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import dev.drover.sql.Condition;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.Respelling;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Has the database leave out the rows that a provider's {@code where} is sure to. The formula still
 * sees those that come.
 *
 * @param columns by the identifier that the formula uses, the position of each column
 */
public record Pushdown(SqlTable table, Map<String, Integer> columns, FormulaCompiler compiler) {
  private static final Map<String, String> MIRRORED =
      Map.of("=", "=", "<>", "<>", "<", ">", "<=", ">=", ">", "<", ">=", "<=");
  private static final Map<String, String> NEGATED =
      Map.of("=", "<>", "<>", "=", "<", ">=", "<=", ">", ">", "<=", ">=", "<");
  private static final LocalDate FIRST_DAY = LocalDate.of(1, 1, 1);
  private static final LocalDate LAST_DAY = LocalDate.of(9999, 12, 31);

  /** A condition that holds wherever the formula does. Takes one that is known to compile. */
  public Optional<Condition> covering(Syntax syntax) {
    return covering(syntax, false);
  }

  private Optional<Condition> covering(Syntax syntax, boolean isNegated) {
    if (!(syntax instanceof Syntax.Call call)) {
      return Optional.empty();
    }
    List<Syntax> operands = call.operands();
    String name = call.name().toUpperCase(Locale.ROOT);
    return switch (name) {
      case "NOT" -> covering(operands.get(0), !isNegated);
      case "AND", "OR" -> {
        List<Condition> parts =
            operands.stream().flatMap(operand -> covering(operand, isNegated).stream()).toList();
        yield name.equals("AND") != isNegated
            ? parts.stream().reduce(Condition::and)
            : parts.stream()
                .reduce(Condition::or)
                .filter(either -> parts.size() == operands.size());
      }
      case "ISNULL" ->
          column(operands.get(0))
              .filter(this::isNullAlike)
              .map(position -> Condition.isNull(table, position))
              .map(isNull -> isNegated ? isNull.not() : isNull);
      default ->
          Optional.ofNullable(NEGATED.get(name))
              .map(negated -> isNegated ? negated : name)
              .flatMap(
                  operator ->
                      compare(operands.get(0), operator, operands.get(1))
                          .or(
                              () ->
                                  compare(
                                      operands.get(1),
                                      requireNonNull(MIRRORED.get(operator)),
                                      operands.get(0))));
    };
  }

  private Optional<Condition> compare(Syntax field, String operator, Syntax other) {
    return column(field)
        .flatMap(
            position ->
                constant(other, table.fields().get(position).type())
                    .filter(value -> comparesAlike(position, operator, value))
                    .map(
                        value ->
                            orUnreadable(
                                Condition.compare(table, position, operator, value), position)));
  }

  /**
   * Another database's dates may be zero or infinite, and those are bad records, not rows to drop.
   */
  private Condition orUnreadable(Condition condition, int position) {
    return table.own() || !table.fields().get(position).type().isTemporal()
        ? condition
        : condition
            .or(Condition.compare(table, position, "<", FIRST_DAY))
            .or(Condition.compare(table, position, ">", LAST_DAY));
  }

  /** To MariaDB a zero date can be null, and to PostgreSQL a composite value of nulls is. */
  private boolean isNullAlike(int position) {
    SqlColumn column = table.columns().get(position);
    return table.own() || !(column.field().type().isTemporal() || Respelling.isNeededFor(column));
  }

  private boolean comparesAlike(int position, String operator, Object value) {
    FieldType column = table.columns().get(position).field().type();
    FieldType given = Values.typeOf(value);
    if (!table.own()
        && (column.isText() || !table.columns().get(position).type().filtersExactly())) {
      return false;
    } else if (column.isText()) {
      // H2 orders strings by UTF-16 unit, and formulas by code point.
      return given.isText() && (operator.equals("=") || operator.equals("<>"));
    } else if (value instanceof BigDecimal number
        && (number.precision() > Field.STORED_DIGITS
            || Math.abs(number.scale()) > Field.STORED_DECIMALS)) {
      return false;
    }
    return (column.isNumber() && given.isNumber()) || (column.isTemporal() && given.isTemporal());
  }

  private Optional<Integer> column(Syntax syntax) {
    return syntax instanceof Syntax.FieldName name
        ? Optional.ofNullable(columns.get(name.id()))
        : Optional.empty();
  }

  /** A parameter without a type is read as what it is compared with. */
  private Optional<Object> constant(Syntax syntax, FieldType column) {
    try {
      Object value = isConstant(syntax) ? compiler.compile(syntax).evaluateAlone() : null;
      return Optional.ofNullable(
          value instanceof Cell && !column.isText()
              ? Values.convert(value, column.forComparing())
              : value);
    } catch (BadValue failsForEveryRecord) {
      return Optional.empty();
    }
  }

  private static boolean isConstant(Syntax syntax) {
    return syntax.parts().stream()
        .noneMatch(
            part ->
                part instanceof Syntax.FieldName
                    || (part instanceof Syntax.Call call
                        && call.name().toLowerCase(Locale.ROOT).startsWith("source")));
  }
}
