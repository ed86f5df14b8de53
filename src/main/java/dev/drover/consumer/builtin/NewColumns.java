package dev.drover.consumer.builtin;

import dev.drover.consumer.ConsumerPlanner;
import dev.drover.definition.Place;
import dev.drover.plan.Planning;
import dev.drover.plan.StepPorts;
import dev.drover.plan.link.FieldLinks;
import dev.drover.plan.link.FieldList;
import dev.drover.plan.link.LinkReport;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.repository.DataObject;
import dev.drover.sql.ddl.OutsideColumn;
import dev.drover.sql.type.DeclaredTypes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out the fields that a table must gain for a consumer to take all of its input. */
record NewColumns(ConsumerPlanner consumer, DataObject.Rows target) {
  private static final int MOST_DECIMALS = DeclaredTypes.Unrounded.DECIMALS;
  private static final int SURE_DIGITS = 15;

  List<Field> fields() {
    Set<String> taken = new HashSet<>();
    Set<String> names = new HashSet<>();
    for (Field field : target.table().fields()) {
      taken.add(Identifiers.fold(field.id()));
      names.add(Identifiers.fold(field.name()));
    }
    List<Field> fields = new ArrayList<>();
    for (Field arriving : untaken(target)) {
      // The next file may have this header elsewhere, so only the header can tell the column.
      boolean goesByHeader = Identifiers.isByPosition(arriving.id()) && !arriving.name().isBlank();
      String id = arriving.id();
      for (int position = taken.size(); !taken.add(Identifiers.fold(id)); position++) {
        id = Identifiers.ofFieldAt(position);
      }
      boolean isRepeated = !names.add(Identifiers.fold(arriving.name()));
      boolean hasHeader = goesByHeader && !arriving.name().equals(arriving.id());
      String name = hasHeader && (target.table().declared() || !isRepeated) ? arriving.name() : id;
      requireAllowed(arriving, target.table().declared() ? id : name);
      fields.add(holding(arriving).renamed(id, name).asStored());
    }
    return fields;
  }

  /**
   * The arriving fields that nothing takes and that are not ignored. The real plan reports any
   * problem.
   */
  List<Field> untaken(DataObject.Rows table) {
    Planning planning = consumer.planning();
    Planning trial =
        planning.workspace() == null
            ? planning
            : planning.in(planning.workspace(), planning.inputs());
    Place unheard = Place.root();
    StepPorts.Input inlet = consumer.options().port(unheard);
    FieldList columns = FieldList.of(table, unheard);
    FieldLinks links = FieldLinks.ofInput(trial, consumer.upstream(), inlet, columns);
    if (consumer.options().link().fields() != null) {
      links = FieldLinks.of(trial, links.shape(), inlet.port(), columns, unheard);
    }
    return links.untaken(consumer.unlinkedOptions()).stream()
        .filter(field -> !hasNamesake(table, field))
        .toList();
  }

  /** Such a field is filled in another way: by a map, a formula or the database. */
  private static boolean hasNamesake(DataObject.Rows table, Field arriving) {
    return table.table().fields().has(arriving.id()) && !Identifiers.isByPosition(arriving.id());
  }

  private void requireAllowed(Field arriving, String column) {
    if (!target.table().own() && !OutsideColumn.isColumnName(target.table().dialect(), column)) {
      throw refusal(arriving, "its database allows no column of that name");
    }
  }

  DroverException refusal(Field arriving, String why) {
    return new DroverException(
        ErrorCode.FIELD_NOT_LINKED,
        "%s cannot gain a column for %s: %s. Give it another identifier under the provider's fields, or list it under ignore."
            .formatted(target.id(), LinkReport.names(List.of(arriving)), why));
  }

  /**
   * Nobody has chosen the usual decimals of an added real, so they may cost a number no more than
   * the digits that a double is unsure of.
   */
  static @Nullable Object keepingItsDigits(@Nullable Object value) {
    if (Values.convert(value, FieldType.REAL) instanceof BigDecimal given) {
      BigDecimal number = Values.plain(given);
      int lost = number.scale() - Field.STORED_DECIMALS;
      if (lost > 0 && number.precision() - lost < SURE_DIGITS) {
        throw new BadValue(
            ErrorCode.TOO_LONG,
            "%s would lose digits in the added column, which has %d decimals. Define the field with the decimals that it needs."
                .formatted(Values.quote(number), Field.STORED_DECIMALS));
      }
    }
    return value;
  }

  /**
   * An added real has the decimals that its source had then, and that may have more by now.
   *
   * @param isListed whether the definition lists it as added
   */
  static @Nullable Object unrounded(@Nullable Object value, int decimals, boolean isListed) {
    if (Values.convert(value, FieldType.REAL) instanceof BigDecimal given
        && Values.plain(given).scale() > decimals) {
      throw new BadValue(
          ErrorCode.TOO_LONG,
          "%s would be rounded in a column of %d decimals. %s"
              .formatted(
                  Values.quote(given),
                  decimals,
                  isListed
                      ? "Give the field more, or take it off the list added to have it rounded."
                      : "Give the column more, as its source has, or Round the value in map."));
    }
    return value;
  }

  /** A column without a type gets text, which keeps every value as it is written. */
  private static Field holding(Field arriving) {
    FieldType type = arriving.type();
    boolean isSized = arriving.length() >= 1;
    if (type == FieldType.STRING && isSized) {
      return new Field("", "", type, arriving.length(), Field.UNLIMITED, false, false);
    } else if (type == FieldType.REAL && isSized) {
      return arriving.length() > Field.MOST_DIGITS || arriving.decimals() > MOST_DECIMALS
          ? Field.of("", FieldType.TEXT)
          : new Field("", "", type, arriving.length(), arriving.decimals(), false, false);
    }
    return Field.of("", type.isText() || type == FieldType.UNTYPED ? FieldType.TEXT : type);
  }
}
