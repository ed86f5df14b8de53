package dev.drover.sql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.record.Change;
import dev.drover.record.Chunk;
import dev.drover.record.Key;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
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
  private final boolean regroups;
  private final boolean numbersRows;
  private final List<Integer> identity;
  private final List<Integer> inserted;
  private final List<Integer> updated;
  private final Map<Change.Kind, String> statements = new EnumMap<>(Change.Kind.class);

  public static RowWriter loading(
      Session session, SqlTable table, List<Integer> key, List<Integer> linked) {
    return new RowWriter(session, table, key, linked, key, table.own());
  }

  /** Writes whole rows, and never in an order that a unique key might refuse. */
  public static RowWriter restoring(Session session, SqlTable table, boolean movesKeys) {
    return new RowWriter(
        session,
        table,
        table.key(),
        table.writable(),
        movesKeys ? List.of() : table.key(),
        table.own() && table.unique().isEmpty());
  }

  private RowWriter(
      Session session,
      SqlTable table,
      List<Integer> key,
      List<Integer> linked,
      List<Integer> neverUpdated,
      boolean regroups) {
    this.session = session;
    this.regroups = regroups;
    this.identity = table.identity(key);
    // The halves of a split version carry values that no record gave.
    this.inserted =
        table.period() == null
            ? linked
            : IntStream.range(0, table.columns().size()).boxed().toList();
    this.numbersRows =
        table.dialect() == Dialect.MARIADB
            && IntStream.range(0, table.columns().size())
                .anyMatch(
                    position ->
                        table.columns().get(position).filling() == SqlColumn.Filling.GENERATED
                            && !inserted.contains(position));
    this.updated = inserted.stream().filter(position -> !neverUpdated.contains(position)).toList();
    String where =
        identity.stream()
            .map(
                position ->
                    table.column(position)
                        + " "
                        + (table.columns().get(position).field().required()
                            ? "="
                            : table.dialect().nullSafeEquals())
                        + " ?")
            .collect(joining(" AND ", " WHERE ", ""));
    String overriding =
        table.dialect() == Dialect.POSTGRESQL
                && inserted.stream()
                    .anyMatch(
                        position ->
                            table.columns().get(position).filling() == SqlColumn.Filling.GENERATED)
            ? " OVERRIDING SYSTEM VALUE"
            : "";
    statements.put(
        Change.Kind.INSERT,
        "INSERT INTO %s (%s)%s VALUES %s"
            .formatted(table.sql(), table.names(inserted), overriding, placesOfRow()));
    statements.put(
        Change.Kind.UPDATE,
        "UPDATE "
            + table.sql()
            + " SET "
            + updated.stream()
                .map(position -> table.column(position) + " = ?")
                .collect(joining(", "))
            + where);
    statements.put(Change.Kind.DELETE, "DELETE FROM " + table.sql() + where);
  }

  public void apply(List<Change> changes) throws SQLException {
    for (List<Change> alike : regroups ? regrouped(changes) : inOrder(changes)) {
      String sql = requireNonNull(statements.get(alike.get(0).kind()));
      if (numbersRows && alike.get(0).kind() == Change.Kind.INSERT) {
        insertCounted(sql, alike);
      } else {
        session.updateAll(sql, alike.stream().map(this::arguments).toList());
      }
    }
  }

  /**
   * A bulk insert does not say how many rows come, so MariaDB would leave gaps in the keys that it
   * generates.
   */
  private void insertCounted(String sql, List<Change> inserts) throws SQLException {
    if (inserts.size() > 1 && inserts.stream().mapToLong(Change::weight).sum() > Chunk.MOST_BYTES) {
      insertCounted(sql, inserts.subList(0, inserts.size() / 2));
      insertCounted(sql, inserts.subList(inserts.size() / 2, inserts.size()));
    } else {
      session.update(
          sql + (", " + placesOfRow()).repeat(inserts.size() - 1),
          inserts.stream().flatMap(insert -> Arrays.stream(arguments(insert))).toArray());
    }
  }

  private String placesOfRow() {
    return "(" + String.join(", ", Collections.nCopies(inserted.size(), "?")) + ")";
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
    Collection<List<Change>> runs = inOrder(changes);
    if (runs.size() <= 1) {
      return runs;
    }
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

  private @Nullable Object[] arguments(Change change) {
    @Nullable Object[] before = change.before();
    @Nullable Object[] after = change.after();
    List<Integer> set = after == null ? List.of() : before == null ? inserted : updated;
    @Nullable Object[] arguments = new Object[set.size() + (before == null ? 0 : identity.size())];
    for (int index = 0; index < arguments.length; index++) {
      arguments[index] =
          index < set.size()
              ? requireNonNull(after)[set.get(index)]
              : requireNonNull(before)[identity.get(index - set.size())];
    }
    return arguments;
  }
}
