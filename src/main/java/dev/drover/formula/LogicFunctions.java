package dev.drover.formula;

import static java.util.Objects.requireNonNullElse;

import dev.drover.record.BadValue;
import dev.drover.record.Cell;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Comparisons, SQL's three-valued logic, and the functions that choose between values. */
final class LogicFunctions {
  private LogicFunctions() {}

  static void addTo(Functions functions) {
    Map.<String, IntPredicate>of(
            "=",
            order -> order == 0,
            "<>",
            order -> order != 0,
            "<",
            order -> order < 0,
            "<=",
            order -> order <= 0,
            ">",
            order -> order > 0,
            ">=",
            order -> order >= 0)
        .forEach(
            (symbol, test) ->
                functions.add(
                    symbol,
                    2,
                    2,
                    call ->
                        symbol.equals("=") || symbol.equals("<>")
                            ? equality(call, test)
                            : ranking(call, test)));
    functions.add("AND", 2, 2, call -> junction(call, false));
    functions.add("OR", 2, 2, call -> junction(call, true));
    functions.add(
        "NOT",
        1,
        1,
        call -> call.strict(FieldType.BOOLEAN, values -> !(Boolean) values[0], call.condition(0)));
    functions.add(FormulaParser.CHOICE, 3, 3, LogicFunctions::choice);
    functions.add("Iif", 3, 3, LogicFunctions::choice);
    functions.add("Coalesce", 1, Functions.MANY, LogicFunctions::coalesce);
    functions.add("IsNull", 1, 1, LogicFunctions::isNull);
    functions.add("NullIf", 2, 2, LogicFunctions::nullIf);
    functions.add("Min", 2, Functions.MANY, call -> extreme(call, -1));
    functions.add("Max", 2, Functions.MANY, call -> extreme(call, 1));
  }

  private static Formula equality(Arguments call, IntPredicate test) {
    return call.strict(
        FieldType.BOOLEAN,
        values -> test.test(order(values[0], values[1])),
        call.comparable().toArray(Formula[]::new));
  }

  /** A column stays without a type when it meets a text, which may spell a date. */
  private static Formula ranking(Arguments call, IntPredicate test) {
    boolean isTyped =
        call.all().stream()
            .anyMatch(operand -> operand.type() != FieldType.UNTYPED && !operand.type().isText());
    return call.strict(
        FieldType.BOOLEAN,
        values -> test.test(rank(values[0], values[1])),
        (isTyped ? call.comparable() : call.all()).toArray(Formula[]::new));
  }

  /**
   * Nobody who asks which is greater means that 9 is greater than 10, or 02.01. later than 01.03.
   */
  private static int rank(Object left, Object right) {
    List<FieldType> readings =
        left instanceof Cell && right instanceof Cell
            ? List.of(FieldType.REAL, FieldType.DATETIME)
            : left instanceof Cell || right instanceof Cell
                ? List.of(FieldType.DATETIME)
                : List.of();
    for (FieldType type : readings) {
      Object first = readOrNull(left, type);
      Object second = first == null ? null : readOrNull(right, type);
      if (first != null && second != null) {
        return Values.compare(first, second);
      }
    }
    return order(left, right);
  }

  private static @Nullable Object readOrNull(Object value, FieldType type) {
    try {
      return Values.convert(value, type);
    } catch (BadValue notOfThatType) {
      return null;
    }
  }

  /** Two columns with no type are text, unless their workbook or table knows better. */
  private static int order(Object left, Object right) {
    if (!(left instanceof Cell || right instanceof Cell)
        && Values.typeOf(left) == Values.typeOf(right)) {
      return Values.compare(left, right);
    }
    FieldType type = sharedType(left, right);
    Object first = Values.convert(left, type);
    Object second = Values.convert(right, type);
    return first == null || second == null
        ? Boolean.compare(first != null, second != null)
        : Values.compare(first, second);
  }

  private static FieldType sharedType(Object left, Object right) {
    for (Object value : List.of(left, right)) {
      FieldType type =
          Values.typeOf(value instanceof Cell cell ? requireNonNullElse(cell.typed(), "") : value);
      if (type.isNumber()) {
        return FieldType.REAL;
      } else if (type.isTemporal()) {
        return FieldType.DATETIME;
      }
    }
    return FieldType.STRING;
  }

  /** {@code decisive} settles the result by itself: false for AND, true for OR. */
  private static Formula junction(Arguments call, Boolean decisive) {
    Formula left = call.condition(0);
    Formula right = call.condition(1);
    return Formula.of(
        FieldType.BOOLEAN,
        frame -> {
          Object first = left.evaluate(frame);
          if (decisive.equals(first)) {
            return decisive;
          }
          Object second = right.evaluate(frame);
          return first != null || decisive.equals(second) ? second : null;
        });
  }

  private static Formula choice(Arguments call) {
    Formula condition = call.condition(0);
    List<Formula> branches = call.alike(1);
    return Formula.of(
        branches.get(0).type(),
        frame -> branches.get(condition.holds(frame) ? 0 : 1).evaluate(frame));
  }

  private static Formula coalesce(Arguments call) {
    List<Formula> candidates = call.alike(0);
    return Formula.of(
        candidates.get(0).type(),
        frame -> {
          for (Formula candidate : candidates) {
            Object value = candidate.evaluate(frame);
            if (value != null) {
              return value;
            }
          }
          return null;
        });
  }

  private static Formula isNull(Arguments call) {
    Formula value = call.any(0);
    return Formula.of(FieldType.BOOLEAN, frame -> value.evaluate(frame) == null);
  }

  private static Formula nullIf(Arguments call) {
    Formula equal = equality(call, order -> order == 0);
    Formula value = call.any(0);
    return Formula.of(value.type(), frame -> equal.holds(frame) ? null : value.evaluate(frame));
  }

  private static Formula extreme(Arguments call, int direction) {
    List<Formula> candidates = call.alike(0);
    return call.strict(
        candidates.get(0).type(),
        values ->
            Collections.max(Arrays.asList(values), (left, right) -> direction * rank(left, right)),
        candidates.toArray(Formula[]::new));
  }
}
