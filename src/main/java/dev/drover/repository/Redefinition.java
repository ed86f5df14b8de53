package dev.drover.repository;

import dev.drover.definition.Place;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Identifiers;
import dev.drover.sql.TableLayout;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Which changes to a table's layout are sure to lose no data. */
final class Redefinition {
  private static final int INTEGER_DIGITS = 19;

  private Redefinition() {}

  static void check(TableLayout before, TableLayout after, Place place) {
    for (Field old : before.fields()) {
      if (!after.fields().has(old.id())) {
        refuse(place.key("fields"), "Removing " + old.id() + " would lose its values.");
      }
    }
    for (int position = 0; position < after.fields().size(); position++) {
      Field field = after.fields().get(position);
      Field old = before.fields().has(field.id()) ? before.fields().get(field.id()) : null;
      Place here = place.key("fields").index(position);
      if (field.required() && (old == null || !old.required())) {
        refuse(
            here,
            "Stored rows may have no value for " + field.id() + ", so it cannot become required.");
      } else if (old != null && !holdsAll(field, old)) {
        refuse(
            here,
            field.id()
                + " could no longer hold every value that it holds now. A field can only be"
                + " widened.");
      }
    }
    Map<String, Function<TableLayout, List<Integer>>> fixed =
        new TreeMap<>(
            Map.of(
                "key", TableLayout::key,
                "parent", layout -> layout.parent() < 0 ? List.of() : List.of(layout.parent()),
                "period",
                    layout ->
                        layout.period() == null
                            ? List.of()
                            : List.of(layout.period().start(), layout.period().end())));
    fixed.forEach(
        (key, positions) -> {
          if (!ids(before, positions.apply(before)).equals(ids(after, positions.apply(after)))) {
            refuse(
                place.key(key), "The stored rows depend on the " + key + ", so it cannot change.");
          }
        });
  }

  static List<String> ids(TableLayout layout, List<Integer> positions) {
    return positions.stream()
        .map(position -> Identifiers.fold(layout.fields().get(position).id()))
        .toList();
  }

  static void refuse(Place place, String why) {
    place.problem(
        ErrorCode.INCOMPATIBLE_CHANGE,
        why + " To make this change, define a new object and load the data into it.");
  }

  private static boolean holdsAll(Field field, Field old) {
    return switch (field.type()) {
      case STRING -> old.type() == FieldType.STRING && field.length() >= old.length();
      case TEXT -> old.type().isText();
      case DATETIME -> old.type().isTemporal();
      case REAL -> old.type().isNumber() && holdsDigits(field, old);
      default -> field.type() == old.type();
    };
  }

  private static boolean holdsDigits(Field field, Field old) {
    if (old.type() == FieldType.INTEGER) {
      return wholeDigits(field) >= INTEGER_DIGITS;
    }
    return wholeDigits(field) >= wholeDigits(old)
        && field.columnDecimals() >= old.columnDecimals()
        && allDigits(field) >= allDigits(old);
  }

  private static int wholeDigits(Field real) {
    return real.columnDigits() - real.columnDecimals();
  }

  private static int allDigits(Field real) {
    return real.length() == Field.UNLIMITED ? Field.STORED_DIGITS : real.length();
  }
}
