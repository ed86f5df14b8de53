package dev.drover.sql.rows;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.record.flow.Chunk;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.record.row.PeriodFields;
import dev.drover.sql.Session;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.References;
import dev.drover.sql.catalog.TableFunctions;
import dev.drover.sql.dialect.Dialect;
import jakarta.ws.rs.DELETE;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies changes to a table in as few statements as their order allows. */
public final class RowWriter {
  private static final int KINDS = Change.Kind.values().length;

  private final Session session;
  private final SqlTable table;
  private final References references;
  private final boolean restores;
  private final boolean numbersRows;
  private final List<Integer> identity;

  /** What finds a stored row. Someone else's table may have empty versions, which share a start. */
  private final List<Integer> matched;

  /** Those of them that may be null, where a comparison that allows for null would use no index. */
  private final List<Integer> nullable;

  private final List<Integer> inserted;
  private final List<Integer> copied;
  private final List<Integer> updated;

  /** Those of the updated columns that are set only if they change. */
  private final List<Integer> sparing;

  static RowWriter loading(References references, List<Integer> key, List<Integer> linked) {
    return new RowWriter(references, references.table().identity(key), linked, key, false);
  }

  /** Updates only the columns that differ, and never in an order that a unique key might refuse. */
  static RowWriter restoring(References references, List<Integer> columns) {
    return new RowWriter(references, references.table().rowIdentity(), columns, List.of(), true);
  }

  private RowWriter(
      References references,
      List<Integer> identity,
      List<Integer> linked,
      List<Integer> neverUpdated,
      boolean restores) {
    this.session = references.session();
    this.table = references.table();
    this.references = references;
    this.restores = restores;
    this.identity = identity;
    PeriodFields period = table.period();
    this.matched =
        period == null || table.own()
            ? identity
            : Stream.concat(identity.stream(), Stream.of(period.end())).toList();
    this.nullable =
        matched.stream()
            .filter(
                position ->
                    table.dialect() == Dialect.POSTGRESQL
                        && !table.columns().get(position).field().required())
            .toList();
    this.inserted = period == null ? linked : VersionColumns.given(table, linked);
    this.copied = period == null ? linked : VersionColumns.copied(table);
    this.numbersRows =
        table.dialect() == Dialect.MARIADB
            && IntStream.range(0, table.columns().size())
                .anyMatch(position -> isGenerated(position) && !inserted.contains(position));
    this.updated = inserted.stream().filter(position -> !neverUpdated.contains(position)).toList();
    // An own table gives back every value exactly, so one statement can serve all its updates.
    this.sparing =
        updated.stream()
            .filter(
                position ->
                    isGenerated(position)
                        || (restores && (!table.own() || table.key().contains(position))))
            .toList();
  }

  private boolean isGenerated(int position) {
    return table.columns().get(position).filling() == SqlColumn.Filling.GENERATED;
  }

  /** Gives the changes for which the database reported no row, if the table is not plain. */
  List<Change> apply(List<Change> changes) throws SQLException {
    List<Change> unreported = new ArrayList<>(0);
    Collection<List<Change>> runs = inOrder(changes);
    for (List<Change> alike : runs.size() > 1 && mayRegroup() ? regrouped(changes) : runs) {
      applyAlike(alike, unreported);
    }
    return unreported;
  }

  private boolean mayRegroup() throws SQLException {
    return table.own()
        && (!restores || table.unique().isEmpty())
        && references.toItself().isEmpty();
  }

  /** Neighbours that set the same columns share a statement. */
  private void applyAlike(List<Change> alike, List<Change> unreported) throws SQLException {
    for (int start = 0, end = 1; start < alike.size(); start = end++) {
      List<Integer> set = columnsSet(alike.get(start));
      List<Integer> nulls = nullsIn(alike.get(start));
      while (end < alike.size()
          && columnsSet(alike.get(end)).equals(set)
          && nullsIn(alike.get(end)).equals(nulls)) {
        end++;
      }
      List<Change> group = alike.subList(start, end);
      Change.Kind kind = group.get(0).kind();
      if (kind == Change.Kind.INSERT && numbersRows) {
        insertCounted(set, group);
      } else if (kind != Change.Kind.UPDATE || !set.isEmpty()) {
        int[] counts =
            session.updateAll(
                statement(kind, set, nulls),
                group.stream().map(change -> arguments(change, set, nulls)).toList());
        for (int number = 0; !table.plain() && number < counts.length; number++) {
          if (counts[number] == 0) {
            unreported.add(group.get(number));
          }
        }
      }
    }
  }

  private List<Integer> nullsIn(Change change) {
    @Nullable Object[] before = change.before();
    return before == null || nullable.isEmpty()
        ? List.of()
        : nullable.stream().filter(position -> before[position] == null).toList();
  }

  private List<Integer> columnsSet(Change change) {
    @Nullable Object[] before = change.before();
    @Nullable Object[] after = change.after();
    if (before == null || after == null) {
      return after == null ? List.of() : change.isCopy() ? copied : inserted;
    }
    return sparing.isEmpty()
        ? updated
        : updated.stream()
            .filter(
                position ->
                    !Objects.equals(before[position], after[position])
                        || !sparing.contains(position))
            .toList();
  }

  private String statement(Change.Kind kind, List<Integer> set, List<Integer> nulls)
      throws SQLException {
    return switch (kind) {
      case INSERT -> insert(set);
      case UPDATE -> "UPDATE " + table.sql() + " SET " + assignments(set) + where(nulls);
      case DELETE -> "DELETE FROM " + table.sql() + where(nulls);
    };
  }

  private String insert(List<Integer> set) throws SQLException {
    boolean postgresql = table.dialect() == Dialect.POSTGRESQL;
    // The driver joins VALUES into one statement, whose foreign keys and triggers see all its rows
    // at once.
    boolean oneByOne =
        postgresql
            && (!table.plain()
                || !references.toItself().isEmpty()
                || references.functions() == TableFunctions.OTHERS);
    return "INSERT INTO %s (%s)%s %s"
        .formatted(
            table.sql(),
            table.names(set),
            postgresql && set.stream().anyMatch(this::isGenerated)
                ? " OVERRIDING SYSTEM VALUE"
                : "",
            oneByOne ? "SELECT " + places(set) : "VALUES (" + places(set) + ")");
  }

  private String assignments(List<Integer> set) {
    // Set to itself, a stamped column keeps its time.
    Stream<String> kept =
        updated.stream()
            .filter(
                position ->
                    restores && table.columns().get(position).stamped() && !set.contains(position))
            .map(position -> table.column(position) + " = " + table.column(position));
    return Stream.concat(set.stream().map(position -> table.column(position) + " = ?"), kept)
        .collect(joining(", "));
  }

  private String where(List<Integer> nulls) {
    return matched.stream()
        .map(
            position -> {
              SqlColumn column = table.columns().get(position);
              boolean hasValue = column.field().required() || nullable.contains(position);
              return column.type().compared(column.sql())
                  + (nulls.contains(position)
                      ? " IS NULL"
                      : " " + (hasValue ? "=" : table.dialect().nullSafeEquals()) + " ?");
            })
        .collect(joining(" AND ", " WHERE ", ""));
  }

  /**
   * A bulk insert does not say how many rows come, so MariaDB would leave gaps in the keys that it
   * generates.
   */
  private void insertCounted(List<Integer> set, List<Change> inserts) throws SQLException {
    if (inserts.size() > 1 && inserts.stream().mapToLong(Change::weight).sum() > Chunk.MOST_BYTES) {
      insertCounted(set, inserts.subList(0, inserts.size() / 2));
      insertCounted(set, inserts.subList(inserts.size() / 2, inserts.size()));
    } else {
      session.update(
          insert(set) + (", (" + places(set) + ")").repeat(inserts.size() - 1),
          inserts.stream()
              .flatMap(insert -> Arrays.stream(arguments(insert, set, List.of())))
              .toArray());
    }
  }

  private static String places(List<Integer> set) {
    return String.join(", ", Collections.nCopies(set.size(), "?"));
  }

  /** Someone else's constraints and triggers may depend on the order, so it is kept. */
  private static Collection<List<Change>> inOrder(List<Change> changes) {
    List<List<Change>> runs = new ArrayList<>();
    int start = 0;
    for (int next = 1; next <= changes.size(); next++) {
      if (next == changes.size() || changes.get(next).kind() != changes.get(start).kind()) {
        runs.add(changes.subList(start, next));
        start = next;
      }
    }
    return runs;
  }

  /**
   * Rounds of deletes, updates and inserts. A change joins the first that is after its row's last.
   */
  private Collection<List<Change>> regrouped(List<Change> changes) {
    SortedMap<Integer, List<Change>> slots = new TreeMap<>();
    Map<Key, Integer> lastSlots = new HashMap<>();
    List<Change.Kind> kinds = List.of(Change.Kind.values());
    for (Change change : changes) {
      List<Key> rows =
          Stream.of(change.before(), change.after())
              .filter(Objects::nonNull)
              .map(row -> Key.of(row, identity))
              .toList();
      int earliest =
          rows.stream().mapToInt(row -> lastSlots.getOrDefault(row, 0)).max().orElseThrow();
      int slot = earliest + Math.floorMod(kinds.indexOf(change.kind()) - earliest, KINDS);
      rows.forEach(row -> lastSlots.put(row, slot));
      slots.computeIfAbsent(slot, unused -> new ArrayList<>()).add(change);
    }
    return slots.values();
  }

  private @Nullable Object[] arguments(Change change, List<Integer> set, List<Integer> nulls) {
    List<Integer> sought =
        nulls.isEmpty()
            ? matched
            : matched.stream().filter(position -> !nulls.contains(position)).toList();
    @Nullable Object[] before = change.before();
    @Nullable Object[] after = change.after();

    @Nullable Object[] arguments = new Object[set.size() + (before == null ? 0 : sought.size())];
    for (int index = 0; index < arguments.length; index++) {
      int position = index < set.size() ? set.get(index) : sought.get(index - set.size());
      arguments[index] =
          table
              .columns()
              .get(position)
              .bound(requireNonNull(index < set.size() ? after : before)[position]);
    }

    return arguments;
  }
}
