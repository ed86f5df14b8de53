package dev.drover.sql.ddl;

import static java.util.Objects.requireNonNull;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.sql.Session;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.ExistingTable;
import dev.drover.sql.catalog.FoundColumn;
import dev.drover.sql.catalog.FoundTable;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table of another database, beside what a definition wants of it. The difference is what a run
 * may make up by itself: creating it, adding optional columns and widening.
 *
 * @param declared null for a table whose fields are read from its database
 * @param added the columns that a consumer adds; of a declared table, its last ones
 */
public record OutsideTable(
    FoundTable found, @Nullable OutsideLayout declared, List<OutsideColumn> added) {
  /** The wanted columns that the table lacks. */
  List<OutsideColumn> missing() {
    return declared == null
        ? added.stream().filter(column -> found.indexOf(column.name()) < 0).toList()
        : IntStream.range(0, declared.columns().size())
            .filter(position -> declared.positionIn(found, position) < 0)
            .mapToObj(declared.columns()::get)
            .toList();
  }

  /** By their positions in the table, the columns that are too narrow, as they should be. */
  Map<Integer, FoundColumn> widened() {
    Map<Integer, FoundColumn> wider = new TreeMap<>();
    forEachFound(
        (wanted, position) -> {
          FoundColumn column = found.columns().get(position);
          if (wanted.suits(column) && !wanted.widened(column).equals(column)) {
            wider.put(position, wanted.widened(column));
          }
        });
    return wider;
  }

  private void forEachFound(ObjIntConsumer<OutsideColumn> action) {
    for (int position = 0; declared != null && position < declared.columns().size(); position++) {
      int there = declared.positionIn(found, position);
      if (there >= 0) {
        action.accept(declared.columns().get(position), there);
      }
    }
  }

  public boolean isBehind() {
    return !missing().isEmpty() || !widened().isEmpty();
  }

  /** What a run changes in a table that is there, beside adding columns for those fields. */
  public List<String> changes(List<Field> known) {
    List<String> changes = new ArrayList<>();
    if (found.exists()) {
      missing().stream()
          .filter(column -> !new Fields(known).has(column.field().id()))
          .forEach(column -> changes.add(Values.quote(column.name()) + " added"));
      widened()
          .forEach(
              (position, wider) ->
                  changes.add(
                      "%s widened from %s to %s"
                          .formatted(
                              Values.quote(wider.name()),
                              found.columns().get(position).sqlType(),
                              wider.sqlType())));
    }
    return changes;
  }

  /** The key's text columns in which values that differ may be equal. */
  public List<String> looseKeyColumns() {
    return declared == null || found.database().dialect() == Dialect.POSTGRESQL
        ? List.of()
        : declared.positionsIn(found, declared.layout().key()).stream()
            .filter(position -> position >= 0)
            .map(found.columns()::get)
            .filter(column -> column.collation() != null && !column.comparesByCodePoint())
            .map(FoundColumn::name)
            .toList();
  }

  /** Refuses a table that differs from the definition in more than a run may make up. */
  public OutsideTable requireSuitable() {
    if (declared == null || !found.exists()) {
      return this;
    }
    List<String> differences = new ArrayList<>();
    forEachFound(
        (wanted, position) -> {
          FoundColumn column = found.columns().get(position);
          if (!wanted.suits(column)) {
            differences.add(
                "its column %s is %s, where %s needs %s"
                    .formatted(
                        Values.quote(column.name()),
                        column.sqlType(),
                        wanted.field().id(),
                        wanted.sqlType()));
          }
        });
    missing().stream()
        .filter(column -> column.field().required())
        .forEach(
            column ->
                differences.add("it has no column for the required field " + column.field().id()));
    for (List<Integer> key : declared.uniqueIndexes()) {
      boolean isKept = found.hasKey(declared.positionsIn(found, key));
      if (!isKept && declared.layout().period() == null) {
        differences.add(
            "it has no primary or unique key of " + String.join(", ", declared.names(key)));
      }
    }
    if (!differences.isEmpty()) {
      throw new DroverException(
          ErrorCode.TARGET_UNSUITABLE,
          "The table %s in %s is not as %s defines it: %s. Change the table or the definition, or remove fields to use the table as it is."
              .formatted(
                  Values.quote(found.name()),
                  found.database().label(),
                  declared.layout().id(),
                  String.join("; ", differences)));
    }
    return this;
  }

  /** The table once a run has made up the difference. */
  public SqlTable whenMade() {
    return arranged(0);
  }

  /** That many of the declared columns come last, after those that the definition does not name. */
  private SqlTable arranged(int last) {
    List<FoundColumn> columns = new ArrayList<>(found.columns());
    widened().forEach(columns::set);
    missing().forEach(column -> columns.add(column.whenMade()));
    FoundTable made = found.withColumns(columns);
    if (declared == null) {
      return made.asTable();
    }
    // Columns that the definition does not name are fields too, or an undo would lose their values.
    List<SqlColumn> fields = new ArrayList<>();
    List<Integer> order = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (OutsideColumn wanted : declared.columns()) {
      int position = declared.positionIn(made, order.size());
      FoundColumn column = columns.get(position);
      order.add(position);
      taken.add(Identifiers.fold(wanted.field().id()));
      fields.add(wanted.in(wanted.suits(column) ? column : wanted.whenMade()));
    }
    for (int position = 0; position < columns.size(); position++) {
      FoundColumn column = columns.get(position);
      if (!order.contains(position) && !column.name().startsWith(OutsideDdl.SPARE_COLUMN)) {
        order.add(order.size() - last, position);
        fields.add(
            fields.size() - last,
            made.named(column, Identifiers.fromText(column.name(), position, taken)));
      }
    }
    TableLayout layout = declared.layout();
    return new SqlTable(
        found.database(),
        found.schema(),
        found.name(),
        fields,
        layout.key(),
        found.exists()
            ? found.primaryKey().stream().map(order::indexOf).toList()
            : declared.primaryKey(),
        layout.unique(),
        layout.period(),
        false,
        true,
        found.plain(),
        found.unwritable(),
        true);
  }

  /**
   * The same for reading, while nothing is changed: what is missing is null, and a missing table is
   * empty.
   */
  public SqlTable foreseen() {
    // The rows that a dry run has written so far can grow only at their end.
    SqlTable made = arranged(added.size());
    Dialect dialect = made.dialect();
    Map<String, String> stands = new HashMap<>();
    missing().forEach(column -> stands.put(dialect.quote(column.name()), column.absent()));
    forEachFound(
        (wanted, position) -> {
          FoundColumn column = found.columns().get(position);
          if (!wanted.suits(column)) {
            stands.put(dialect.quote(wanted.name()), wanted.converted(column, column.field()));
          }
        });
    return made.readAs(
        made.columns().stream()
            .map(
                column ->
                    stands.containsKey(column.sql())
                        ? UnsavedTable.selecting(column, requireNonNull(stands.get(column.sql())))
                        : column)
            .toList(),
        found.exists());
  }

  /**
   * Makes up the difference, and commits. Others may be at it too, and a statement of an instance
   * that has died may still take effect, so a refusal counts only if the table is as it was.
   */
  public void make(Session session) throws SQLException {
    OutsideTable seen = afresh(session);
    while (seen.requireSuitable().isBehind()) {
      try {
        new OutsideDdl(session, seen.found).makeUp(seen);
        session.commit();
        return;
      } catch (SQLException refusal) {
        if (session.dialect().isPassing(refusal)) {
          throw refusal;
        }
        session.rollback();
        OutsideTable now = afresh(session);
        if (now.found.columns().equals(seen.found.columns())) {
          throw new DroverException(
              ErrorCode.DATABASE_REFUSED,
              "Could not %s the table %s in %s: %s. Check the definition, and the rights of its user."
                  .formatted(
                      seen.found.exists() ? "change" : "create",
                      Values.quote(found.name()),
                      found.database().label(),
                      session.dialect().explain(refusal)),
              refusal);
        }
        seen = now;
      }
    }
  }

  private OutsideTable afresh(Session session) throws SQLException {
    return new OutsideTable(ExistingTable.again(session, found), declared, added);
  }
}
