package dev.drover.sql.ddl;

import dev.drover.record.row.PeriodFields;
import dev.drover.sql.catalog.FoundTable;
import dev.drover.sql.dialect.Dialect;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The fields and keys that a definition gives a table of another database, with a column for each
 * field.
 */
public record OutsideLayout(TableLayout layout, List<OutsideColumn> columns) {
  /** Takes each field's column name, and by position the native types that are asked for. */
  public static OutsideLayout of(
      Dialect dialect, TableLayout layout, List<String> names, Map<Integer, NativeType> types) {
    Set<Integer> longText = dialect == Dialect.POSTGRESQL ? Set.of() : layout.longText();
    Set<Integer> keyed = new HashSet<>(layout.key());
    layout.unique().forEach(keyed::addAll);
    keyed.add(layout.parent());
    return new OutsideLayout(
        layout,
        IntStream.range(0, names.size())
            .mapToObj(
                position ->
                    new OutsideColumn(
                        dialect,
                        names.get(position),
                        layout.fields().get(position),
                        Optional.ofNullable(types.get(position))
                            .filter(type -> type.isIn(dialect))
                            .orElse(null),
                        longText.contains(position),
                        keyed.contains(position)))
            .toList());
  }

  /** None for versions, whose start may be null. */
  List<Integer> primaryKey() {
    return layout.period() == null ? layout.key() : List.of();
  }

  /**
   * The primary key too. The versions of one element repeat its values, so there the consumer keeps
   * the rule.
   */
  public List<List<Integer>> uniqueIndexes() {
    PeriodFields period = layout.period();
    return period == null
        ? Stream.concat(Stream.of(layout.key()), layout.unique().stream())
            .filter(key -> !key.isEmpty())
            .distinct()
            .toList()
        : List.of(Stream.concat(layout.key().stream(), Stream.of(period.start())).toList());
  }

  List<List<Integer>> plainIndexes() {
    return Stream.concat(
            layout.parent() < 0 ? Stream.of() : Stream.of(List.of(layout.parent())),
            layout.period() == null ? Stream.of() : layout.unique().stream())
        .toList();
  }

  List<String> names(List<Integer> positions) {
    return positions.stream().map(position -> columns.get(position).name()).toList();
  }

  /** Where the table has the columns of these fields; -1 for one that it lacks. */
  public List<Integer> positionsIn(FoundTable found, List<Integer> positions) {
    return positions.stream().map(position -> positionIn(found, position)).toList();
  }

  /** A column whose name differs in case will do, unless another field has just that name. */
  public int positionIn(FoundTable found, int position) {
    String name = columns.get(position).name();
    int match = found.indexOf(name);
    String spelt = match < 0 ? name : found.columns().get(match).name();
    return spelt.equals(name) || columns.stream().noneMatch(other -> other.name().equals(spelt))
        ? match
        : -1;
  }
}
