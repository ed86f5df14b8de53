package dev.drover.sql.rows;

import static java.util.Objects.requireNonNull;

import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import java.util.List;

/** Which columns are given to a new version. The database fills the others. */
public final class VersionColumns {
  private VersionColumns() {}

  /** For a record's version. */
  static List<Integer> given(SqlTable table, List<Integer> linked) {
    List<Integer> period = requireNonNull(table.period()).positions();
    return table.writable().stream()
        .filter(position -> table.own() || linked.contains(position) || period.contains(position))
        .toList();
  }

  /** For the second half of a split version, which gets a generated key of its own. */
  public static List<Integer> copied(SqlTable table) {
    List<Integer> period = requireNonNull(table.period()).positions();
    return table.writable().stream()
        .filter(
            position ->
                table.key().contains(position)
                    || period.contains(position)
                    || !belongsToOneRow(table, position))
        .toList();
  }

  private static boolean belongsToOneRow(SqlTable table, int position) {
    SqlColumn column = table.columns().get(position);
    return column.filling() == SqlColumn.Filling.GENERATED
        || column.stamped()
        || table.primaryKey().equals(List.of(position))
        || (column.filling() == SqlColumn.Filling.DEFAULT
            && table.unique().contains(List.of(position)));
  }
}
