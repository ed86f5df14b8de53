package dev.drover.sql.catalog;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.sql.Database;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What another database says about a table's name.
 *
 * @param columns none if there is no such table
 * @param unique the keys by the names of their indexes, the primary one included
 * @param unwritable why Drover will neither write to it nor create it, if it will not
 */
public record FoundTable(
    Database database,
    String schema,
    String name,
    List<FoundColumn> columns,
    List<Integer> primaryKey,
    Map<String, List<Integer>> unique,
    boolean plain,
    @Nullable String unwritable) {
  public boolean exists() {
    return !columns.isEmpty();
  }

  public FoundTable requireExisting() {
    if (!exists()) {
      throw new DroverException(
          ErrorCode.TABLE_NOT_FOUND,
          "There is no table or view %s in %s, or its user may not see it. Check the spelling, upper and lower case included."
              .formatted(Values.quote(name), database.label()));
    }
    return this;
  }

  public String sql() {
    return database.dialect().quote(schema) + "." + database.dialect().quote(name);
  }

  /** The position of the column of that name, or else of one that differs in case alone, or -1. */
  public int indexOf(String column) {
    List<String> names = columns.stream().map(FoundColumn::name).toList();
    return names.contains(column)
        ? names.indexOf(column)
        : names.stream().map(Identifiers::fold).toList().indexOf(Identifiers.fold(column));
  }

  /** Whether a primary or unique key is of just these columns. */
  public boolean hasKey(List<Integer> positions) {
    return unique.values().stream().anyMatch(key -> Set.copyOf(key).equals(Set.copyOf(positions)));
  }

  public FoundTable withColumns(List<FoundColumn> others) {
    return new FoundTable(database, schema, name, others, primaryKey, unique, plain, unwritable);
  }

  /** With a field for each column. */
  public SqlTable asTable() {
    return new SqlTable(
        database,
        schema,
        name,
        identified(),
        primaryKey,
        primaryKey,
        List.copyOf(unique.values()),
        null,
        false,
        false,
        plain,
        unwritable,
        true);
  }

  /** Binary columns are numbered last, since stored journals name the others as FIELD&lt;n&gt;. */
  private List<SqlColumn> identified() {
    List<SqlColumn> named = new ArrayList<>();
    columns.forEach(column -> named.add(named(column, "")));
    Set<String> taken = new HashSet<>();
    for (int position :
        IntStream.range(0, named.size())
            .boxed()
            .sorted(Comparator.comparing(position -> named.get(position).isBinary()))
            .toList()) {
      FoundColumn column = columns.get(position);
      named.set(position, named(column, Identifiers.fromText(column.name(), taken.size(), taken)));
    }
    return named;
  }

  public SqlColumn named(FoundColumn column, String id) {
    return new SqlColumn(
        database.dialect().quote(column.name()),
        column.field().renamed(id, column.name()),
        column.filling(),
        column.type(),
        column.stamped());
  }
}
