package dev.drover.repository;

import dev.drover.definition.Place;
import dev.drover.record.Field;
import dev.drover.record.Fields;
import dev.drover.sql.Database;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.FoundTable;
import dev.drover.sql.ddl.OutsideColumn;
import dev.drover.sql.ddl.OutsideLayout;
import dev.drover.sql.ddl.OutsideTable;
import dev.drover.sql.ddl.TableLayout;
import dev.drover.sql.ddl.UnsavedTable;
import dev.drover.sql.dialect.Dialect;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table or dictionary as its definition wants it, which its database may not have caught up with.
 *
 * @param foreseen for reading while nothing is changed: what is not there yet is empty
 * @param whenMade for writing, once the database has caught up
 * @param outside null for a table that a repository keeps
 */
public record DefinedTable(
    DataObject.Rows foreseen, DataObject.Rows whenMade, @Nullable OutsideTable outside) {
  /**
   * Given the defined fields, {@code stored} tells those that the table has, or null if there is no
   * table.
   */
  static DefinedTable own(
      DictionaryDefinition definition,
      boolean isDictionary,
      Database home,
      UnaryOperator<@Nullable Fields> stored) {
    TableLayout layout = checked(definition::layout);
    SqlTable table = layout.in(home);
    Function<SqlTable, DataObject.Rows> rows =
        read ->
            new DataObject.Rows(
                layout.id(), read, isDictionary, layout.parent(), layout, definition.formulas());
    return new DefinedTable(
        rows.apply(UnsavedTable.of(table, stored.apply(layout.fields()))), rows.apply(table), null);
  }

  /**
   * @param isRedefined whether the definition is not saved, and saving it would alter the table
   */
  static DefinedTable declared(
      DictionaryDefinition definition,
      boolean isDictionary,
      FoundTable found,
      List<Field> added,
      boolean isRedefined) {
    OutsideLayout layout = checked(place -> definition.layoutIn(found.database().dialect(), place));
    OutsideTable outside =
        new OutsideTable(
            found,
            layout,
            layout.columns().stream()
                .filter(column -> new Fields(added).has(column.field().id()))
                .toList());
    return of(
        isRedefined ? outside : outside.requireSuitable(),
        table ->
            new DataObject.Rows(
                definition.heading().id(),
                table,
                isDictionary,
                layout.layout().parent(),
                null,
                definition.formulas()));
  }

  /** Each added field has the name of its column. */
  static DefinedTable existing(
      DictionaryDefinition definition, boolean isDictionary, FoundTable found, List<Field> added) {
    Dialect dialect = found.database().dialect();
    return of(
        new OutsideTable(
            found.requireExisting(),
            null,
            added.stream()
                .map(field -> OutsideColumn.added(dialect, field.name(), field))
                .toList()),
        table ->
            isDictionary
                ? checked(place -> definition.over(table, place))
                : new DataObject.Rows(definition.heading().id(), table, false, -1, null, Map.of()));
  }

  private static DefinedTable of(OutsideTable outside, Function<SqlTable, DataObject.Rows> rows) {
    return new DefinedTable(
        rows.apply(outside.foreseen()), rows.apply(outside.whenMade()), outside);
  }

  private static <T> T checked(Function<Place, T> making) {
    Place place = Place.root();
    T made = making.apply(place);
    place.refuseIfProblems();
    return made;
  }
}
