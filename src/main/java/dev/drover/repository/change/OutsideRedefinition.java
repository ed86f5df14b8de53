package dev.drover.repository.change;

import dev.drover.definition.Place;
import dev.drover.record.Values;
import dev.drover.scratch.Scratch;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.sql.catalog.ExistingTable;
import dev.drover.sql.catalog.FoundColumn;
import dev.drover.sql.catalog.FoundTable;
import dev.drover.sql.ddl.OutsideChange;
import dev.drover.sql.ddl.OutsideColumn;
import dev.drover.sql.ddl.OutsideDdl;
import dev.drover.sql.ddl.OutsideLayout;
import dev.drover.sql.ddl.TableLayout;
import java.sql.SQLException;
import java.util.function.Supplier;

/** Redefines a table that Drover makes in another database, if it is there by now. */
public record OutsideRedefinition(
    Supplier<Database> connection,
    String table,
    OutsideLayout old,
    OutsideLayout next,
    Supplier<Scratch> space) {
  /**
   * Whether the next run could make the change by itself: it adds optional fields and lengthens.
   */
  public boolean mayWaitForRun() {
    TableLayout was = old.layout();
    TableLayout is = next.layout();
    return new Redefinition(was, is, space).onlyWidens()
        && was.key().size() == is.key().size()
        && was.unique().size() == is.unique().size()
        && (was.period() == null) == (is.period() == null)
        && old.columns().stream()
            .allMatch(
                column ->
                    growsInto(
                        column, next.columns().get(is.fields().indexOf(column.field().id()))));
  }

  private static boolean growsInto(OutsideColumn was, OutsideColumn is) {
    return was.name().equals(is.name())
        && was.nativeType() == is.nativeType()
        && was.field().required() == is.field().required()
        && (was.field().type() == is.field().type() || is.field().type().isText());
  }

  /** Notes what the change would lose. */
  public void check(Place place) {
    Database database = connection.get();
    database.transact(
        session -> {
          FoundTable found = ExistingTable.find(session, database, table);
          if (found.exists()) {
            check(session, found, new OutsideChange(found, old, next), place);
          }
          return true;
        });
  }

  private void check(Session session, FoundTable found, OutsideChange change, Place place)
      throws SQLException {
    for (FoundColumn column : change.mustBeEmpty()) {
      String filled =
          "SELECT 1 FROM %s WHERE %s IS NOT NULL LIMIT 1"
              .formatted(found.sql(), session.dialect().quote(column.name()));
      if (!session.list(filled, row -> 1).isEmpty()) {
        Redefinition.refuse(
            place.key("fields"),
            "The column %s is %s, and its values might not come through a change of that type."
                .formatted(Values.quote(column.name()), column.sqlType()));
      }
    }
    if (place.problems().isEmpty()) {
      new Redefinition(change.storedLayout(), next.layout(), space)
          .check(session, change.stored(), place);
    }
  }

  /**
   * Checks the change and makes it.
   *
   * @param requireIdle throws while a run writes to the table
   */
  public void apply(Runnable requireIdle) {
    Database database = connection.get();
    database.transact(
        session -> {
          FoundTable found = ExistingTable.find(session, database, table);
          if (!found.exists()) {
            return true;
          }
          OutsideChange change = new OutsideChange(found, old, next);
          boolean dependsOnRows =
              !change.mustBeEmpty().isEmpty()
                  || !new Redefinition(change.storedLayout(), next.layout(), space).onlyWidens();
          if (dependsOnRows || change.isNeeded(session)) {
            requireIdle.run();
            alter(session, found, dependsOnRows);
          }
          return true;
        });
  }

  private void alter(Session session, FoundTable seen, boolean dependsOnRows) throws SQLException {
    Database database = seen.database();
    Place place = Place.root();
    try {
      if (dependsOnRows) {
        // Or a value that is written after the check would be lost.
        new OutsideDdl(session, seen).lock();
      }
      new OutsideDdl(session, ExistingTable.again(session, seen)).dropSpareColumns();
      FoundTable found = ExistingTable.again(session, seen);
      OutsideChange change = new OutsideChange(found, old, next);
      check(session, found, change, place);
      place.refuseIfProblems();
      change.apply(session);
    } catch (SQLException e) {
      if (database.dialect().isPassing(e)) {
        throw e;
      }
      Redefinition.refuse(
          place.key("fields"),
          "The answer from %s was: %s.".formatted(database.label(), database.dialect().explain(e)));
      place.refuseIfProblems();
    }
  }
}
