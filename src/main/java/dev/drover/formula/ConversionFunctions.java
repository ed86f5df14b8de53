package dev.drover.formula;

import dev.drover.record.BadValue;
import dev.drover.record.Cell;
import dev.drover.record.DatePattern;
import dev.drover.record.DateSpelling;
import dev.drover.record.FieldType;
import dev.drover.record.NumberSpelling;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The functions that change a value's type on purpose. */
final class ConversionFunctions {
  private ConversionFunctions() {}

  static void addTo(Functions functions) {
    functions.add("ToString", 1, 2, ConversionFunctions::toText);
    functions.add("ToInteger", 1, 1, call -> converted(call, FieldType.INTEGER));
    functions.add("ToReal", 1, 2, ConversionFunctions::toReal);
    functions.add("ToDateTime", 1, 2, ConversionFunctions::toDateTime);
    functions.add("ToDate", 1, 2, ConversionFunctions::toDate);
  }

  private static Formula converted(Arguments call, FieldType type) {
    if (!call.any(0).type().convertsTo(type)) {
      throw new FormulaException(
          "%s cannot convert %s.".formatted(call.label(), call.any(0).type().label()));
    }
    return call.any(0).as(type);
  }

  private static Formula toText(Arguments call) {
    if (call.count() == 1) {
      return converted(call, FieldType.STRING);
    }
    Function<Object, DateTimeFormatter> format =
        call.prepared(1, pattern -> new DatePattern(pattern).checked().formatter());
    return call.strict(
        FieldType.STRING,
        values -> format.apply(values[1]).format(Values.moment(values[0])),
        call.temporal(0),
        call.text(1));
  }

  private static Formula toReal(Arguments call) {
    if (call.count() == 1 || call.any(0).type().isNumber()) {
      return converted(call, FieldType.REAL);
    }
    Function<Object, Spelling> spelling =
        call.prepared(
            1,
            mark ->
                new Spelling(
                    switch (mark) {
                      case "." -> NumberSpelling.DECIMAL_POINT;
                      case "," -> NumberSpelling.DECIMAL_COMMA;
                      default -> throw new IllegalArgumentException("the decimal mark is . or ,");
                    },
                    DateSpelling.BY_SHAPE));
    call.any(0).inferred().readAs(FieldType.STRING);
    // A workbook's or JSON's own number has no mark to misread.
    return call.strict(
        FieldType.REAL,
        values ->
            values[0] instanceof String || (values[0] instanceof Cell cell && cell.typed() == null)
                ? parse(
                    spelling.apply(values[1]),
                    Values.text(values[0]),
                    FieldType.REAL,
                    () -> "a number with the decimal mark " + Values.quote(values[1]))
                : Values.convert(values[0], FieldType.REAL),
        call.any(0),
        call.text(1));
  }

  /** The spelling is the formula's own, so no option of the provider is the cure. */
  private static @Nullable Object parse(
      Spelling spelling, String text, FieldType type, Supplier<String> expected) {
    try {
      return spelling.parse(text, type);
    } catch (BadValue e) {
      throw BadValue.of(text, "is not %s. Correct it, or the formula.".formatted(expected.get()));
    }
  }

  /** Unlike a link, this drops a time of day: it is how one asks for that. */
  private static Formula toDate(Arguments call) {
    return call.strict(
        FieldType.DATE, values -> ((LocalDateTime) values[0]).toLocalDate(), toDateTime(call));
  }

  private static Formula toDateTime(Arguments call) {
    if (call.count() == 1) {
      return converted(call, FieldType.DATETIME);
    }
    Function<Object, Spelling> spelling =
        call.prepared(
            1,
            pattern -> {
              new DatePattern(pattern).checked();
              return new Spelling(
                  NumberSpelling.BY_SHAPE, DateSpelling.of(pattern, call.now().getYear()));
            });
    return call.strict(
        FieldType.DATETIME,
        values ->
            parse(
                spelling.apply(values[1]),
                (String) values[0],
                FieldType.DATETIME,
                () -> "a date in the pattern " + Values.quote(values[1])),
        call.any(0).as(FieldType.STRING),
        call.text(1));
  }
}
