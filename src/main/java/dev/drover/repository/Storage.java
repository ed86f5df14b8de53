package dev.drover.repository;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Binder;
import dev.drover.definition.Place;
import dev.drover.format.archive.Archives;
import dev.drover.format.registry.FileFormats;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.change.OutsideRedefinition;
import dev.drover.repository.change.Redefinition;
import dev.drover.scratch.Scratch;
import dev.drover.sql.Condition;
import dev.drover.sql.Connector;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.sql.TableScan;
import dev.drover.sql.WriteLock;
import dev.drover.sql.ddl.OutsideLayout;
import dev.drover.sql.ddl.TableChange;
import dev.drover.sql.ddl.TableDdl;
import dev.drover.sql.ddl.TableLayout;
import dev.drover.sql.rows.ListDateTable;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the tables and bytes behind objects in step with their definitions. */
record Storage(Database database, Supplier<Scratch> space) {
  private static final Set<ErrorCode> OUT_OF_REACH =
      Set.of(ErrorCode.TARGET_UNAVAILABLE, ErrorCode.AUTOCONNECT_OFF, ErrorCode.SECRET_NOT_FOUND);

  /** A run is writing to the table. Nothing has been changed. */
  static final class Busy extends DroverException {
    Busy(String id) {
      super(
          ErrorCode.OBJECT_IN_USE,
          "A run is writing to %s. Change it when that run has ended.".formatted(id));
    }
  }

  /** Notes why the object could not change so, without changing it. */
  void check(@Nullable JsonNode before, JsonNode after, Place place) {
    database.transact(
        session -> {
          check(session, before, after, place);
          return true;
        });
  }

  private void check(Session session, @Nullable JsonNode before, JsonNode after, Place place)
      throws SQLException {
    TableLayout old = layoutOf(before);
    TableLayout layout = layoutOf(after);
    if (old != null && layout != null) {
      new Redefinition(old, layout, space).check(session, old.in(database), place);
    } else if (old != null && holdsRows(after)) {
      if (new TableScan(old.in(database), Condition.ALWAYS).count(session) > 0) {
        Redefinition.refuse(
            place.key("connection"), "The rows that Drover keeps for this table would be lost.");
      }
    } else if (before != null
        && ObjectKind.of(before) != ObjectKind.of(after)
        && !(holdsRows(before) && holdsRows(after))) {
      Redefinition.refuse(
          place.key("kind"), "This object is of kind " + ObjectKind.of(before).label() + ".");
    } else if (layout != null && new TableDdl(session, database, layout).exists()) {
      place
          .key("id")
          .problem(
              ErrorCode.INCOMPATIBLE_CHANGE,
              "The repository's database has a table of this name that is no object. Choose another"
                  + " identifier, or reach that table through a connection.");
    } else if (before != null
        && !FileFormats.areAlike(before.path("fileName").asText(), after.path("fileName").asText())
        && !(after.hasNonNull("format")
            && Archives.isGzip(before.path("fileName").asText())
                == Archives.isGzip(after.path("fileName").asText()))
        && contentOf(after).exists()) {
      Redefinition.refuse(
          place.key("fileName"), "The stored bytes are not in the format of this extension.");
    }
  }

  /**
   * Checks the change and makes it. The save is stored as pending first, for a crash and for loads
   * that are about to begin.
   */
  void change(@Nullable JsonNode before, PendingSave save) {
    TableLayout old = layoutOf(before);
    TableLayout layout = layoutOf(save.definition());
    database.transact(
        session -> {
          boolean takesDdl =
              (old == null || layout == null)
                  ? (old != null || layout != null)
                  : changeOf(session, old, layout).isNeeded();
          boolean dependsOnRows =
              old != null
                  && (takesDdl
                      || !new Redefinition(old, requireNonNull(layout), space).onlyWidens());
          Database.Work<Boolean> work =
              locked -> {
                Place place = Place.root();
                check(session, before, save.definition(), place);
                place.refuseIfProblems();
                if (takesDdl || dependsOnRows) {
                  save.from(changeOf(session, old, layout).state()).store(session);
                }
                if (takesDdl) {
                  apply(session, old, layout);
                }
                return true;
              };
          return dependsOnRows
              ? withoutLoads(session, requireNonNull(old), work)
              : work.run(session);
        });
  }

  /** Finishes a change that has begun, and gives true. One that has not is forgotten. */
  boolean finish(@Nullable JsonNode before, PendingSave save) {
    TableLayout old = layoutOf(before);
    TableLayout layout = layoutOf(save.definition());
    // The lock also waits for a statement that the server still runs for an instance that has died.
    return database.transact(
        session ->
            withoutLoads(
                session,
                requireNonNull(old == null ? layout : old),
                locked -> {
                  TableChange change = changeOf(session, old, layout);
                  if (change.state().equals(save.tableState())) {
                    change.abandon();
                    return false;
                  }
                  apply(session, old, layout);
                  return true;
                }));
  }

  /** One of the two layouts may be missing. */
  private TableChange changeOf(
      Session session, @Nullable TableLayout old, @Nullable TableLayout layout) {
    TableLayout either = requireNonNull(old == null ? layout : old);
    return new TableChange(session, database, either, requireNonNullElse(layout, either));
  }

  private void apply(Session session, @Nullable TableLayout old, @Nullable TableLayout layout)
      throws SQLException {
    if (old == null) {
      new TableDdl(session, database, requireNonNull(layout)).create();
    } else if (layout == null) {
      dropTable(session, old);
    } else {
      changeOf(session, old, layout).apply();
    }
  }

  private void dropTable(Session session, TableLayout layout) throws SQLException {
    new ListDateTable(session, layout.in(database)).removeAll();
    session.commit();
    new TableDdl(session, database, layout).drop();
  }

  private boolean withoutLoads(Session session, TableLayout layout, Database.Work<Boolean> work)
      throws SQLException, IOException {
    WriteLock lock = new WriteLock(session, layout.in(database));
    if (!lock.tryTake()) {
      throw new Busy(layout.id());
    }
    try {
      return work.run(session);
    } finally {
      lock.release();
    }
  }

  /**
   * Stores the deletion as pending, and drops the object's table. It can be called again after a
   * crash.
   */
  void drop(PendingSave deletion) {
    TableLayout layout = layoutOf(deletion.definition());
    if (layout != null) {
      database.transact(
          session ->
              withoutLoads(
                  session,
                  layout,
                  locked -> {
                    deletion.store(session);
                    dropTable(session, layout);
                    return true;
                  }));
    }
  }

  private Content contentOf(JsonNode definition) {
    return Content.ofDocument(database, definition.path("id").asText());
  }

  static @Nullable TableLayout layoutOf(@Nullable JsonNode definition) {
    if (definition == null) {
      return null;
    }
    return holdsRows(definition) && !definition.hasNonNull("connection")
        ? Binder.bind(definition, DictionaryDefinition.class, Place.root()).layout(Place.root())
        : null;
  }

  static boolean holdsRows(JsonNode definition) {
    ObjectKind kind = ObjectKind.of(definition);
    return kind == ObjectKind.DICTIONARY || kind == ObjectKind.TABLE;
  }

  /** Whether both give fields to one table of another database, and differ. */
  static boolean redefinesOutside(@Nullable JsonNode before, JsonNode after) {
    return before != null
        && holdsRows(before)
        && holdsRows(after)
        && before.hasNonNull("connection")
        && before.path("connection").asText().equalsIgnoreCase(after.path("connection").asText())
        && before.path("table").equals(after.path("table"))
        && !before.path("fields").isEmpty()
        && !after.path("fields").isEmpty()
        && Stream.of("fields", "key", "unique", "parent", "period", "columnTypes")
            .anyMatch(key -> !before.path(key).toString().equals(after.path(key).toString()));
  }

  /**
   * Checks or makes the change to a table that Drover makes in another database. It needs no
   * pending save: a run widens the table to the definition that is stored, and a save can be
   * repeated.
   */
  void outside(
      @Nullable JsonNode before,
      JsonNode after,
      Catalog catalog,
      Consumer<OutsideRedefinition> action) {
    if (before == null || !redefinesOutside(before, after)) {
      return;
    }
    ConnectionDefinition connection = catalog.connection(after.path("connection").asText());
    Function<JsonNode, OutsideLayout> layout =
        source ->
            Binder.bind(source, DictionaryDefinition.class, Place.root())
                .layoutIn(Connector.dialectOf(connection.url()), Place.root());
    OutsideRedefinition change =
        new OutsideRedefinition(
            connection::database,
            after.path("table").asText(),
            layout.apply(before),
            layout.apply(after),
            space);
    try {
      action.accept(change);
    } catch (DroverException e) {
      if (!OUT_OF_REACH.contains(e.code()) || !change.mayWaitForRun()) {
        throw e;
      }
    }
  }

  /**
   * Another database's tables have no write lock, so the runs' claims tell. It waits a moment
   * first.
   */
  void requireNoRunWrites(String id, String address) {
    String running = "SELECT COUNT(*) FROM _drover_run WHERE status = 'RUNNING' AND claims LIKE ?";
    if (database.transact(session -> session.number(running, "%" + Catalog.claimOn(address) + "%"))
        > 0) {
      LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
      throw new Busy(id);
    }
  }
}
