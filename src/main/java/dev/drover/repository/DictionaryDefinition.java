package dev.drover.repository;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Heading;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.record.BadValue;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.record.row.PeriodFields;
import dev.drover.sql.SqlTable;
import dev.drover.sql.ddl.NativeType;
import dev.drover.sql.ddl.OutsideColumn;
import dev.drover.sql.ddl.OutsideLayout;
import dev.drover.sql.ddl.TableLayout;
import dev.drover.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Master data: a table with a key, and perhaps a hierarchy and versions. */
public record DictionaryDefinition(
    @Inline Heading heading,
    List<FieldDefinition> fields,
    List<String> key,
    List<List<String>> unique,
    @Nullable String parent,
    @Nullable PeriodNames period,
    @Nullable String connection,
    @Nullable String table,
    Map<String, String> columnTypes,
    List<String> added) {
  /** The fields that hold a version's bounds, and how the table marks an open end. */
  public record PeriodNames(
      String start, String end, @Nullable String open, @Nullable String current) {}

  boolean isElsewhere() {
    return connection != null || table != null;
  }

  /** This dictionary in a table whose fields are read from its database. Checks as it goes. */
  DataObject.Rows over(SqlTable existing, Place place) {
    Fields columns = existing.fields();
    List<Integer> keyPositions = FieldDefinition.positions(key, columns, place.key("key"));
    PeriodFields bounds = periodFields(columns, keyPositions, place.key("period"));
    if (bounds != null) {
      checkHoldsVersions(existing, keyPositions, bounds, place.key("period"));
    }
    return new DataObject.Rows(
        heading.id(),
        existing.keyedBy(keyPositions, bounds),
        true,
        parentPosition(columns, keyPositions, place.key("parent")),
        null,
        Map.of());
  }

  private static void checkHoldsVersions(
      SqlTable existing, List<Integer> keyPositions, PeriodFields bounds, Place place) {
    if (existing.unique().stream().anyMatch(keyPositions::containsAll)) {
      place.problem(
          "The table allows one row for each key, so it cannot hold versions. Add %s to its primary or unique key."
              .formatted(existing.fields().get(bounds.start()).name()));
    }
    if (!existing.writable().containsAll(List.of(bounds.start(), bounds.end()))) {
      place.problem(
          "The database computes a bound of this period. Name columns that can be written.");
    } else if (bounds.current() >= 0 && !existing.writable().contains(bounds.current())) {
      place
          .key("current")
          .problem("The database computes this column, so it needs no keeping. Remove this.");
    }
    try {
      Optional.ofNullable(bounds.open())
          .ifPresent(existing.columns().get(bounds.end()).type()::fit);
    } catch (BadValue e) {
      place.key("open").problem(e.fault().message());
    }
  }

  /** Checks the definition on the way. The result is usable only if no problem was noted. */
  TableLayout layout(Place place) {
    TableLayout layout = unlimitedLayout(place);
    checkMariaDbHolds(layout, place);
    return layout;
  }

  /** Likewise, for a table that is made in another database. */
  OutsideLayout layoutIn(Dialect dialect, Place place) {
    TableLayout layout = dialect == Dialect.POSTGRESQL ? unlimitedLayout(place) : layout(place);
    if (table != null && !OutsideColumn.isName(dialect, table.substring(table.indexOf('.') + 1))) {
      place
          .key("table")
          .problem("That database allows no such name. Choose a shorter or plainer one.");
    }
    return OutsideLayout.of(
        dialect,
        layout,
        columnNames(dialect, layout.fields(), place.key("fields")),
        nativeTypes(layout.fields(), place.key("columnTypes")));
  }

  private List<String> columnNames(Dialect dialect, Fields declared, Place place) {
    List<String> names = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (FieldDefinition field : fields) {
      Place here = place.index(names.size()).key("column");
      String name =
          field.column() == null
              ? declared.get(names.size()).id()
              : requireNonNullElse(field.column().name(), "");
      if (!OutsideColumn.isColumnName(dialect, name)) {
        here.problem("That database allows no column of this name. Give another here.");
      } else if (!taken.add(dialect == Dialect.POSTGRESQL ? name : Identifiers.fold(name))) {
        here.problem("Another field has the column " + Values.quote(name) + " too.");
      }
      names.add(name);
    }
    return names;
  }

  private Map<Integer, NativeType> nativeTypes(Fields declared, Place place) {
    Map<Integer, NativeType> types = new HashMap<>();
    columnTypes.forEach(
        (id, label) -> {
          NativeType type = NativeType.named(label).orElse(null);
          if (!declared.has(id)) {
            place.key(id).problem(FieldDefinition.unknown(id, declared));
          } else if (type == null) {
            place
                .key(id)
                .problem(
                    Stream.of(NativeType.values())
                        .map(NativeType::label)
                        .collect(joining(", ", "Expected one of: ", ".")));
          } else {
            type.problemWith(declared.get(id)).ifPresent(place.key(id)::problem);
            types.put(declared.indexOf(id), type);
          }
        });
    return types;
  }

  /** Of the fields that have one, by position. */
  Map<Integer, String> formulas() {
    Map<Integer, String> formulas = new HashMap<>();
    for (int position = 0; position < fields.size(); position++) {
      String formula = fields.get(position).formula();
      if (formula != null) {
        formulas.put(position, formula);
      }
    }
    return formulas;
  }

  private TableLayout unlimitedLayout(Place place) {
    Fields declared = FieldDefinition.resolve(fields, place.key("fields"), isElsewhere());
    if (fields.isEmpty()) {
      place.key("fields").problem("List at least one field.");
    }
    List<Integer> keyPositions = FieldDefinition.positions(key, declared, place.key("key"));
    List<Field> stored = new ArrayList<>();
    for (Field field : declared) {
      stored.add(
          field.asStored().withRequired(field.required() || keyPositions.contains(stored.size())));
    }
    List<List<Integer>> uniqueKeys = new ArrayList<>();
    for (List<String> ids : unique) {
      Place here = place.key("unique").index(uniqueKeys.size());
      if (ids.isEmpty()) {
        here.problem("List at least one field.");
      }
      uniqueKeys.add(FieldDefinition.positions(ids, declared, here));
    }
    Fields columns = new Fields(stored);
    return new TableLayout(
        heading.id(),
        columns,
        keyPositions,
        uniqueKeys.stream().distinct().toList(),
        parentPosition(columns, keyPositions, place.key("parent")),
        periodFields(columns, keyPositions, place.key("period")));
  }

  private static void checkMariaDbHolds(TableLayout layout, Place place) {
    List<Integer> keyPositions = layout.key();
    List<List<Integer>> uniqueKeys = layout.unique();
    PeriodFields versions = layout.period();
    List<Integer> identity =
        versions == null
            ? keyPositions
            : Stream.concat(keyPositions.stream(), Stream.of(versions.start())).toList();
    layout.keyProblem(identity).ifPresent(place.key("key")::problem);
    for (int entry = 0; entry < uniqueKeys.size(); entry++) {
      layout.keyProblem(uniqueKeys.get(entry)).ifPresent(place.key("unique").index(entry)::problem);
    }
    if (layout.parent() >= 0) {
      layout.keyProblem(List.of(layout.parent())).ifPresent(place.key("parent")::problem);
    }
    // A key that is too wide makes its row so too.
    if (place.problems().isEmpty()) {
      layout.rowProblem().ifPresent(place.key("fields")::problem);
    }
  }

  private int parentPosition(Fields columns, List<Integer> keyPositions, Place place) {
    int position = parent == null ? -1 : outsideKey(parent, columns, keyPositions, place);
    if (position < 0) {
      return -1;
    } else if (keyPositions.size() != 1) {
      place.problem("A hierarchy needs a key of one field.");
    } else if (columns.get(position).required()) {
      place.problem("A root has no parent, so this field cannot be required.");
    } else if (!holdsAlike(columns.get(position), columns.get(keyPositions.get(0)))) {
      place.problem("The parent field holds a key, so give it the key field's type and decimals.");
    }
    return position;
  }

  private static boolean holdsAlike(Field one, Field other) {
    return one.type() == other.type() && one.decimals() == other.decimals();
  }

  private @Nullable PeriodFields periodFields(
      Fields columns, List<Integer> keyPositions, Place place) {
    if (period == null) {
      return null;
    }
    int start = outsideKey(period.start(), columns, keyPositions, place.key("start"));
    int end = outsideKey(period.end(), columns, keyPositions, place.key("end"));
    if (start < 0 || end < 0) {
      return null;
    }
    FieldType type = columns.get(start).type();
    if (start == end || !type.isTemporal() || columns.get(end).type() != type) {
      place.problem("A period needs two date fields, or two datetime fields.");
      return null;
    } else if (columns.get(end).required() && period.open() == null) {
      place
          .key("end")
          .problem(
              "An open end is stored as null, so this field cannot be required. Or give the date"
                  + " that stands for it, as open: 9999-12-31.");
    }
    int current =
        period.current() == null
            ? -1
            : outsideKey(period.current(), columns, keyPositions, place.key("current"));
    if (current >= 0 && !holdsFlag(columns.get(current))) {
      place.key("current").problem("Name a boolean field.");
    }
    return new PeriodFields(
        start, end, type, openEnd(period.open(), type, place.key("open")), current);
  }

  /** MariaDB's BOOLEAN is read as an integer. */
  private boolean holdsFlag(Field field) {
    return field.type() == FieldType.BOOLEAN
        || (fields.isEmpty() && field.type() == FieldType.INTEGER);
  }

  private static @Nullable Object openEnd(@Nullable String text, FieldType type, Place place) {
    try {
      return Values.convert(text, type);
    } catch (BadValue e) {
      place.problem("Expected a %s, such as 9999-12-31.".formatted(type.label()));
      return null;
    }
  }

  private static int outsideKey(
      String id, Fields columns, List<Integer> keyPositions, Place place) {
    if (!columns.has(id)) {
      place.problem(FieldDefinition.unknown(id, columns));
    } else if (keyPositions.contains(columns.indexOf(id))) {
      place.problem(id + " cannot be part of the key as well. Take it out of the key.");
    }
    return columns.indexOf(id);
  }
}
