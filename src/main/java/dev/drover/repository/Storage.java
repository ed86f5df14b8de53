package dev.drover.repository;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Binder;
import dev.drover.definition.Place;
import dev.drover.format.FileFormat;
import dev.drover.record.ErrorCode;
import dev.drover.sql.Database;
import dev.drover.sql.TableDdl;
import dev.drover.sql.TableLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the tables and bytes behind objects in step with their definitions. */
record Storage(Database database) {
  /** Notes why the object could not change so, without changing it. */
  void check(@Nullable JsonNode before, JsonNode after, Place place) {
    TableLayout old = before == null ? null : layoutOf(before);
    TableLayout layout = layoutOf(after);
    if (before != null && ObjectKind.of(before) != ObjectKind.of(after)) {
      Redefinition.refuse(
          place.key("kind"), "This object is a " + ObjectKind.of(before).label() + ".");
    } else if (old != null && layout == null) {
      Redefinition.refuse(
          place.key("connection"), "The rows that Drover keeps for this table would be lost.");
    } else if (old != null && layout != null) {
      Redefinition.check(old, layout, place);
      if (place.problems().isEmpty()) {
        checkNewUniqueKeys(old, layout, place.key("unique"));
      }
    } else if (layout != null
        && database.transact(session -> new TableDdl(session, database, layout).exists())) {
      place
          .key("id")
          .problem(
              ErrorCode.INCOMPATIBLE_CHANGE,
              "The repository's database has a table of this name that is no object. Choose another"
                  + " identifier, or reach that table through a connection.");
    } else if (before != null && formatOf(before) != formatOf(after) && contentOf(after).exists()) {
      Redefinition.refuse(
          place.key("fileName"), "The stored bytes are not in the format of this extension.");
    }
  }

  void change(@Nullable JsonNode before, JsonNode after) {
    TableLayout old = before == null ? null : layoutOf(before);
    TableLayout layout = layoutOf(after);
    if (layout != null) {
      database.transact(
          session -> {
            TableDdl ddl = new TableDdl(session, database, layout);
            if (old == null) {
              ddl.create();
            } else {
              ddl.alterFrom(old);
            }
            return true;
          });
    }
  }

  void remove(JsonNode definition) {
    TableLayout layout = layoutOf(definition);
    database.transact(
        session -> {
          if (layout != null) {
            new TableDdl(session, database, layout).drop();
          }
          return contentOf(definition).delete(session);
        });
  }

  private void checkNewUniqueKeys(TableLayout old, TableLayout layout, Place place) {
    for (List<Integer> positions : layout.unique()) {
      List<String> ids = Redefinition.ids(layout, positions);
      boolean isNew =
          old.unique().stream().noneMatch(known -> Redefinition.ids(old, known).equals(ids));
      // A new field is null in every row, and nulls never collide.
      if (isNew
          && ids.stream().allMatch(old.fields()::has)
          && database.transact(
              session -> new TableDdl(session, database, layout).repeats(positions))) {
        place.problem(
            ErrorCode.INCOMPATIBLE_CHANGE,
            "Stored rows repeat their values of %s. Mend those rows first."
                .formatted(String.join(", ", ids)));
      }
    }
  }

  private Content contentOf(JsonNode definition) {
    return Content.ofDocument(database, definition.path("id").asText());
  }

  private static FileFormat formatOf(JsonNode definition) {
    return FileFormat.of(definition.path("fileName").asText());
  }

  private static @Nullable TableLayout layoutOf(JsonNode definition) {
    ObjectKind kind = ObjectKind.of(definition);
    boolean own =
        kind == ObjectKind.DICTIONARY
            || (kind == ObjectKind.TABLE && !definition.hasNonNull("connection"));
    return own
        ? Binder.bind(definition, DictionaryDefinition.class, Place.root()).layout(Place.root())
        : null;
  }
}
