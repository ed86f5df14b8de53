package dev.drover.sql.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.record.Field;
import dev.drover.record.row.Change;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The foreign keys that refer to one table, and the functions that may read it. Each kind is read
 * when it is first needed.
 */
public final class References {
  private final Session session;
  private final SqlTable table;
  private final SystemCatalog catalog;
  private final Map<Integer, Boolean> referable = new HashMap<>();
  private final Set<String> cascadedTo = new TreeSet<>();
  private @Nullable List<ForeignKey> all;
  private @Nullable List<ForeignKey> toItself;
  private @Nullable TableFunctions functions;

  public References(Session session, SqlTable table) {
    this.session = session;
    this.table = table;
    this.catalog = SystemCatalog.of(session);
    // Nobody else can reach the embedded database to add any.
    if (table.dialect() == Dialect.H2) {
      all = List.of();
      toItself = List.of();
    }
  }

  public Session session() {
    return session;
  }

  public SqlTable table() {
    return table;
  }

  public List<ForeignKey> all() throws SQLException {
    if (all == null) {
      all = resolve(catalog.referencesTo(name()));
    }
    return all;
  }

  public List<ForeignKey> toItself() throws SQLException {
    if (toItself == null) {
      toItself = resolve(catalog.selfReferences(name()));
    }
    return toItself;
  }

  public TableFunctions functions() throws SQLException {
    if (functions == null) {
      functions = TableFunctions.of(session, table);
    }
    return functions;
  }

  /** Those that any of the changes touches. */
  public List<ForeignKey> touchedBy(List<Change> changes) throws SQLException {
    return all == null && !mayTouchAny(changes)
        ? List.of()
        : all().stream().filter(key -> changes.stream().anyMatch(key::isTouchedBy)).toList();
  }

  private boolean mayTouchAny(List<Change> changes) throws SQLException {
    for (Change change : changes) {
      @Nullable Object[] before = change.before();
      @Nullable Object[] after = change.after();
      for (int position = 0; before != null && position < before.length; position++) {
        if (after == null
            || (!Objects.equals(before[position], after[position]) && isReferable(position))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isReferable(int position) throws SQLException {
    Boolean known = referable.get(position);
    if (known == null) {
      known = catalog.mayBeReferenced(name(), nameOf(table, position));
      referable.put(position, known);
    }
    return known;
  }

  /** Whether any stored row of a readable child has all the key's columns filled. */
  public boolean isInUse(ForeignKey key) throws SQLException {
    SqlTable child = requireNonNull(key.child());
    String filled =
        key.columns().stream()
            .map(position -> child.column(position) + " IS NOT NULL")
            .collect(joining(" AND "));
    return !session
        .list("SELECT 1 FROM %s WHERE %s LIMIT 1".formatted(child.sql(), filled), row -> 1)
        .isEmpty();
  }

  /**
   * The tables whose rows the changes under way reach. Whoever settles those changes empties it.
   */
  public Set<String> cascadedTo() {
    return cascadedTo;
  }

  private SystemCatalog.Name name() throws SQLException {
    String schema = table.schema();
    return new SystemCatalog.Name(
        schema == null ? catalog.schemaOf(table.name()) : schema, table.name());
  }

  private List<ForeignKey> resolve(List<SystemCatalog.Reference> found) throws SQLException {
    List<ForeignKey> keys = new ArrayList<>();
    SystemCatalog.Name own = name();
    for (SystemCatalog.Reference key : found) {
      SystemCatalog.Name name = key.child();
      List<Integer> referenced = positions(table, key.referenced());
      boolean isOwn = name.equals(own) && !referenced.contains(-1);
      SqlTable child =
          isOwn
              ? table
              : key.isReadable() ? ExistingTable.describe(session, table.database(), name) : null;
      keys.add(
          new ForeignKey(
              name.schema().equals(own.schema())
                  ? name.table()
                  : name.schema() + "." + name.table(),
              child,
              child == null ? List.of() : positions(child, key.columns()),
              referenced,
              isOwn,
              key.followsDeletes(),
              key.followsUpdates()));
    }
    return keys;
  }

  private static List<Integer> positions(SqlTable of, List<String> names) {
    UnaryOperator<String> fold =
        name -> of.dialect() == Dialect.MARIADB ? name.toLowerCase(Locale.ROOT) : name;
    List<String> columns =
        IntStream.range(0, of.columns().size())
            .mapToObj(position -> fold.apply(nameOf(of, position)))
            .toList();
    return names.stream().map(fold).map(columns::indexOf).toList();
  }

  private static String nameOf(SqlTable of, int position) {
    Field field = of.columns().get(position).field();
    return of.own() ? field.id() : field.name();
  }
}
