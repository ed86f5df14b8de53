package dev.drover.repository;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.connection.ConnectionKind;
import dev.drover.definition.Binder;
import dev.drover.definition.InvalidDefinition;
import dev.drover.definition.Place;
import dev.drover.formula.FormulaCompiler;
import dev.drover.formula.FormulaException;
import dev.drover.record.DroverException;
import dev.drover.repository.change.AddedFields;
import dev.drover.settings.Limits;
import dev.drover.sql.Connector;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks the definition of any object but a task. Other databases need not answer. */
public record ObjectChecker(Catalog catalog, Limits limits) {
  /** Gives the identifiers of the objects that this one uses. */
  public Set<String> check(JsonNode given, Place place) {
    JsonNode source =
        given.has("fields")
            ? AddedFields.keptIn(given, catalog.find(given.path("id").asText()).orElse(null))
            : given;
    switch (ObjectKind.of(source)) {
      case TABLE -> {
        return rows(
            Binder.bind(source, TableDefinition.class, place).asDictionary(), source, place);
      }
      case DICTIONARY -> {
        return rows(Binder.bind(source, DictionaryDefinition.class, place), source, place);
      }
      case SHORTCUT -> {
        return shortcut(Binder.bind(source, ShortcutDefinition.class, place), place);
      }
      case DOCUMENT -> Binder.bind(source, DocumentDefinition.class, place).check(place);
      case CONNECTION, LINK -> Binder.bind(source, ConnectionDefinition.class, place).check(place);
      case EVENT -> {
        return Binder.bind(source, EventDefinition.class, place).check(catalog, place);
      }
      case TASK -> throw new IllegalArgumentException("A task is checked by its planner");
    }
    return Set.of();
  }

  private Set<String> rows(DictionaryDefinition rows, JsonNode source, Place place) {
    boolean isDictionary = ObjectKind.of(source) == ObjectKind.DICTIONARY;
    if (isDictionary && rows.key().isEmpty()) {
      place.key("key").problem("A dictionary needs a key, such as [code].");
    }
    if (!rows.columnTypes().isEmpty() && (!rows.isElsewhere() || rows.fields().isEmpty())) {
      place
          .key("columnTypes")
          .problem("This is for a table with connection, table and fields. Remove it.");
    }
    if (!rows.isElsewhere()) {
      rows.layout(place);
      formulas(rows, place);
      return Set.of();
    }
    if (rows.connection() == null || rows.table() == null || rows.table().isBlank()) {
      place
          .key(rows.connection() == null ? "connection" : "table")
          .problem("A table in another database needs both connection and table.");
    }
    boolean hasKey = !isDictionary && !rows.key().isEmpty();
    if (rows.fields().isEmpty() && (hasKey || !rows.unique().isEmpty())) {
      place
          .key(hasKey ? "key" : "unique")
          .problem(
              "An existing table's keys are read from its database. Remove this, or list the fields"
                  + " too.");
    }
    if (rows.connection() == null) {
      return Set.of();
    }
    boolean isConnection =
        catalog.expectConnection(
            rows.connection(), place.key("connection"), ConnectionKind.DATABASE);
    if (isConnection && !rows.fields().isEmpty()) {
      rows.layoutIn(Connector.dialectOf(catalog.connection(rows.connection()).url()), place);
      formulas(rows, place);
    } else if (isDictionary && place.problems().isEmpty()) {
      checkAgainstTable(source, place);
    }
    return Set.of(rows.connection());
  }

  private void checkAgainstTable(JsonNode dictionary, Place place) {
    try {
      catalog.defined(dictionary, List.of());
    } catch (InvalidDefinition misfit) {
      misfit.problems().forEach(problem -> place.key(problem.path()).problem(problem.message()));
    } catch (DroverException outOfReach) {
      // Each run checks it again.
    }
  }

  private void formulas(DictionaryDefinition definition, Place place) {
    // Which fields a formula can see is known only once a task links something to this.
    FormulaCompiler formulas =
        new FormulaCompiler(Map.of(), LocalDateTime.MIN, limits.formulaDepth());
    for (int position = 0; position < definition.fields().size(); position++) {
      try {
        Optional.ofNullable(definition.fields().get(position).formula()).ifPresent(formulas::parse);
      } catch (FormulaException e) {
        place.key("fields").index(position).key("formula").problem(e.getMessage());
      }
    }
  }

  private Set<String> shortcut(ShortcutDefinition shortcut, Place place) {
    if (shortcut.link() == null) {
      catalog.expect(
          shortcut.target(),
          ObjectKind::holdsData,
          "table, dictionary or document",
          place.key("target"));
      return Set.of(shortcut.target());
    }
    place.key("target").identifier(shortcut.target(), new HashSet<>());
    catalog.expect(shortcut.link(), ObjectKind.LINK::equals, "link", place.key("link"));
    return Set.of(shortcut.link());
  }
}
