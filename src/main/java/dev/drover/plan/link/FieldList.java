package dev.drover.plan.link;

import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Place;
import dev.drover.record.Fields;
import dev.drover.repository.DataObject;
import dev.drover.sql.SqlColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Fields to fill, as a definition or an object declares them.
 *
 * @param formulas of the fields that have one, by position
 * @param closedToLinks positions that nothing may fill
 */
public record FieldList(Fields fields, Map<Integer, Own> formulas, Set<Integer> closedToLinks) {
  /** A field's own formula, and where to report its problems. */
  public record Own(String text, Place place) {}

  public static FieldList of(Fields fields) {
    return new FieldList(fields, Map.of(), Set.of());
  }

  public static FieldList declared(
      List<FieldDefinition> definitions, Place place, boolean ofProvider) {
    if (definitions.isEmpty()) {
      place.problem("List at least one field, or leave this key out.");
    }
    Map<Integer, Own> formulas = new HashMap<>();
    for (int position = 0; position < definitions.size(); position++) {
      String formula = definitions.get(position).formula();
      if (formula != null) {
        formulas.put(position, new Own(formula, place.index(position).key("formula")));
      }
    }
    return new FieldList(
        FieldDefinition.resolve(definitions, place, ofProvider), formulas, Set.of());
  }

  public static FieldList of(DataObject.Rows target, Place place) {
    Map<Integer, Own> formulas = new HashMap<>();
    target.formulas().forEach((position, text) -> formulas.put(position, new Own(text, place)));
    List<SqlColumn> columns = target.table().columns();
    return new FieldList(
        new Fields(columns.stream().map(column -> column.type().loadedAs(column.field())).toList()),
        formulas,
        IntStream.range(0, columns.size())
            .filter(position -> columns.get(position).filling() == SqlColumn.Filling.COMPUTED)
            .boxed()
            .collect(Collectors.toSet()));
  }
}
