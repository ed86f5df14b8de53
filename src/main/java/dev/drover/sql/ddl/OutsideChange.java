package dev.drover.sql.ddl;

import static java.util.Objects.requireNonNull;

import dev.drover.record.Field;
import dev.drover.record.Identifiers;
import dev.drover.record.row.PeriodFields;
import dev.drover.sql.Session;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.FoundColumn;
import dev.drover.sql.catalog.FoundTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes a table of another database from one definition to the next. It goes by what the table is
 * now, so it can be done again after a crash, and it touches only what the two definitions differ
 * in. Its caller has made sure that no value is lost.
 */
public final class OutsideChange {
  private final FoundTable found;
  private final OutsideLayout old;
  private final OutsideLayout next;

  /** The old definition's columns, by their positions in the table. */
  private final Map<Integer, OutsideColumn> former = new TreeMap<>();

  private final Map<Integer, OutsideColumn> wanted = new TreeMap<>();

  public OutsideChange(FoundTable found, OutsideLayout old, OutsideLayout next) {
    this.found = found;
    this.old = old;
    this.next = next;
    place(old, former);
    place(next, wanted);
  }

  private void place(OutsideLayout layout, Map<Integer, OutsideColumn> places) {
    for (int position = 0; position < layout.columns().size(); position++) {
      places.put(layout.positionIn(found, position), layout.columns().get(position));
    }
    places.remove(-1);
  }

  /** Whether the column holds the old field, and the new one is of the same native type. */
  private boolean isAsDefined(int position) {
    OutsideColumn was = former.get(position);
    OutsideColumn is = wanted.get(position);
    return was != null
        && was.suits(found.columns().get(position))
        && (is == null || is.nativeType() == was.nativeType());
  }

  /** The columns whose values Drover cannot tell the fate of, so that they must have none. */
  public List<FoundColumn> mustBeEmpty() {
    return wanted.entrySet().stream()
        .filter(
            column ->
                !isAsDefined(column.getKey())
                    && !column.getValue().suits(found.columns().get(column.getKey())))
        .map(column -> found.columns().get(column.getKey()))
        .toList();
  }

  /**
   * The table as it is stored, with the identifiers of the new definition where that keeps a
   * column.
   */
  public SqlTable stored() {
    Set<String> taken = new HashSet<>();
    next.layout().fields().ids().forEach(id -> taken.add(Identifiers.fold(id)));
    List<SqlColumn> columns = new ArrayList<>();
    for (int position : defined()) {
      FoundColumn column = found.columns().get(position);
      OutsideColumn is = wanted.get(position);
      OutsideColumn reader = isAsDefined(position) ? former.get(position) : is;
      SqlColumn read =
          reader != null && reader.suits(column) ? reader.in(column) : found.named(column, "");
      String id =
          is == null
              ? Identifiers.fromText(
                  requireNonNull(former.get(position)).field().id(), position, taken)
              : is.field().id();
      columns.add(
          new SqlColumn(
              read.sql(),
              (reader != null && reader.suits(column) ? reader.field() : read.field())
                  .renamed(id, id)
                  .withRequired(column.field().required()),
              read.filling(),
              read.type(),
              false));
    }
    return found.asTable().readAs(columns, true).keyedBy(List.of(), null);
  }

  private List<Integer> defined() {
    return Stream.concat(former.keySet().stream(), wanted.keySet().stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** The old definition's keys, parent and period, in the fields of {@link #stored}. */
  public TableLayout storedLayout() {
    List<Integer> defined = defined();
    UnaryOperator<List<Integer>> moved =
        positions -> old.positionsIn(found, positions).stream().map(defined::indexOf).toList();
    TableLayout layout = old.layout();
    PeriodFields period = layout.period();
    IntUnaryOperator one = position -> position < 0 ? -1 : moved.apply(List.of(position)).get(0);
    boolean hasPeriod =
        period != null && one.applyAsInt(period.start()) >= 0 && one.applyAsInt(period.end()) >= 0;
    return new TableLayout(
        layout.id(),
        stored().fields(),
        moved.apply(layout.key()).contains(-1) ? List.of() : moved.apply(layout.key()),
        layout.unique().stream().map(moved).filter(key -> !key.contains(-1)).toList(),
        one.applyAsInt(layout.parent()),
        period == null || !hasPeriod
            ? null
            : new PeriodFields(
                one.applyAsInt(period.start()),
                one.applyAsInt(period.end()),
                period.type(),
                period.open(),
                one.applyAsInt(period.current())));
  }

  public boolean isNeeded(Session session) throws SQLException {
    return !statements(session).isEmpty();
  }

  public void apply(Session session) throws SQLException {
    statements(session).apply();
  }

  private OutsideDdl statements(Session session) throws SQLException {
    OutsideDdl ddl = new OutsideDdl(session, found);
    Set<Integer> replaced = new HashSet<>();
    for (int position : defined()) {
      FoundColumn column = found.columns().get(position);
      OutsideColumn was = former.get(position);
      OutsideColumn is = wanted.get(position);
      if (is == null) {
        ddl.drop(column);
      } else if (!is.suits(column)
          || (was != null && isAsDefined(position) && needsOwnType(was, is))) {
        Field held = was != null && isAsDefined(position) ? was.field() : column.field();
        ddl.convert(column, held, is);
        if (ddl.replaces(column, held, is)) {
          replaced.add(position);
        }
      } else {
        boolean keepsRule = was == null || was.field().required() == is.field().required();
        boolean leavesRow =
            was != null && is.isLong() && !was.isLong() && OutsideColumn.isVarchar(column);
        ddl.modify(
            column,
            leavesRow ? is.sqlType() : is.widened(column).sqlType(),
            keepsRule ? column.field().required() : is.field().required());
      }
    }
    for (OutsideColumn column : new OutsideTable(found, next, List.of()).missing()) {
      ddl.add(column);
    }
    changeKeys(ddl, replaced);
    return ddl;
  }

  /** Whether the column is to have just the new field's type, since to widen it would not do. */
  private static boolean needsOwnType(OutsideColumn was, OutsideColumn is) {
    if (was.sqlType().equals(is.sqlType())) {
      return false;
    }
    FoundColumn had = was.whenMade();
    boolean onlyLeavesRow =
        was.field().length() == is.field().length() && was.field().type().isText() && !is.isKey();
    return !onlyLeavesRow && !(is.suits(had) && is.widened(had).sqlType().equals(is.sqlType()));
  }

  private void changeKeys(OutsideDdl ddl, Set<Integer> replaced) {
    Set<Set<Integer>> had = keysIn(old);
    Set<Set<Integer>> has = keysIn(next);
    Set<Integer> primary = Set.copyOf(found.primaryKey());
    Set<Integer> nextPrimary = Set.copyOf(next.positionsIn(found, next.primaryKey()));
    // A key that becomes the primary one, or ceases to be, is made again.
    boolean movesPrimary =
        !primary.equals(nextPrimary)
            && primary.equals(Set.copyOf(old.positionsIn(found, old.primaryKey())));
    Set<Set<Integer>> kept = new HashSet<>();
    found
        .unique()
        .forEach(
            (index, columns) -> {
              Set<Integer> key = Set.copyOf(columns);
              boolean isRemade =
                  !Collections.disjoint(key, replaced)
                      || (movesPrimary && (key.equals(primary) || key.equals(nextPrimary)));
              if (had.contains(key) && (isRemade || !has.contains(key))) {
                ddl.dropKey(index);
              } else {
                kept.add(key);
              }
            });
    for (List<Integer> key : next.uniqueIndexes()) {
      if (!kept.contains(Set.copyOf(next.positionsIn(found, key)))) {
        ddl.addKey(next.names(key), key.equals(next.primaryKey()) && !kept.contains(primary));
      }
    }
    List<List<String>> indexed = old.plainIndexes().stream().map(old::names).toList();
    next.plainIndexes().stream()
        .filter(
            index ->
                !indexed.contains(next.names(index))
                    || !Collections.disjoint(next.positionsIn(found, index), replaced))
        .forEach(index -> ddl.addIndex(next.names(index)));
  }

  private Set<Set<Integer>> keysIn(OutsideLayout layout) {
    return layout.uniqueIndexes().stream()
        .map(key -> Set.copyOf(layout.positionsIn(found, key)))
        .collect(Collectors.toSet());
  }
}
