package dev.drover.repository;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Binder;
import dev.drover.definition.InvalidDefinition;
import dev.drover.definition.Place;
import dev.drover.formula.FormulaCompiler;
import dev.drover.formula.FormulaException;
import dev.drover.record.DroverException;
import dev.drover.settings.Limits;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks the definition of any object but a task. Other databases need not answer. */
public record ObjectChecker(Catalog catalog, Limits limits) {
  /** Gives the identifiers of the objects that this one uses. */
  public Set<String> check(JsonNode source, Place place) {
    switch (ObjectKind.of(source)) {
      case TABLE -> {
        return rows(Binder.bind(source, TableDefinition.class, place).asDictionary(), false, place);
      }
      case DICTIONARY -> {
        return rows(Binder.bind(source, DictionaryDefinition.class, place), true, place);
      }
      case SHORTCUT -> {
        return shortcut(Binder.bind(source, ShortcutDefinition.class, place), place);
      }
      case DOCUMENT -> Binder.bind(source, DocumentDefinition.class, place).check(place);
      case CONNECTION, LINK -> Binder.bind(source, ConnectionDefinition.class, place).check(place);
      case EVENT -> Binder.bind(source, EventDefinition.class, place);
      case TASK -> throw new IllegalArgumentException("A task is checked by its planner");
    }
    return Set.of();
  }

  private Set<String> rows(DictionaryDefinition rows, boolean isDictionary, Place place) {
    if (isDictionary && rows.key().isEmpty()) {
      place.key("key").problem("A dictionary needs a key, such as [code].");
    }
    if (!rows.isElsewhere()) {
      columns(rows, place);
      return Set.of();
    }
    if (rows.connection() == null || rows.table() == null || rows.table().isBlank()) {
      place
          .key(rows.connection() == null ? "connection" : "table")
          .problem("A table in another database needs both connection and table.");
    }
    boolean hasKey = !isDictionary && !rows.key().isEmpty();
    if (!rows.fields().isEmpty() || hasKey || !rows.unique().isEmpty()) {
      place
          .key(!rows.fields().isEmpty() ? "fields" : hasKey ? "key" : "unique")
          .problem("An existing table's fields and keys are read from its database. Remove this.");
    }
    if (rows.connection() == null) {
      return Set.of();
    }
    catalog.expect(
        rows.connection(), ObjectKind.CONNECTION::equals, "connection", place.key("connection"));
    if (isDictionary && place.problems().isEmpty()) {
      checkAgainstTable(rows, place);
    }
    return Set.of(rows.connection());
  }

  private void checkAgainstTable(DictionaryDefinition dictionary, Place place) {
    try {
      catalog.rows(dictionary, true);
    } catch (InvalidDefinition misfit) {
      misfit.problems().forEach(problem -> place.key(problem.path()).problem(problem.message()));
    } catch (DroverException outOfReach) {
      // Each run checks it again.
    }
  }

  private void columns(DictionaryDefinition definition, Place place) {
    definition.layout(place);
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
