package dev.drover.task;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.record.DroverException;
import dev.drover.repository.Catalog;
import dev.drover.repository.ObjectKind;
import java.util.List;
import java.util.Set;

/** Names what the check of a valid definition had to leave for a run. */
record CheckGaps(Catalog catalog) {
  List<String> of(JsonNode definition, Set<String> uses) {
    String id = definition.path("id").asText();
    return switch (ObjectKind.of(definition)) {
      case CONNECTION, LINK ->
          catalog.connection(id).unsetVariables().map("Its url is not known. "::concat).stream()
              .toList();
      case DICTIONARY ->
          definition.path("fields").isEmpty() ? unseen(id, "its key and period") : List.of();
      case TASK ->
          uses.stream()
              .sorted()
              .flatMap(used -> unseen(used, "the links and formulas that use them").stream())
              .toList();
      case TABLE ->
          definition.path("fields").isEmpty() ? unseen(id, "its name and columns") : List.of();
      case SHORTCUT ->
          definition.hasNonNull("link") ? unseen(id, "its link and target") : List.of();
      case DOCUMENT, EVENT -> List.of();
    };
  }

  private List<String> unseen(String id, String resting) {
    try {
      if (catalog
          .find(id)
          .map(ObjectKind::of)
          .filter(kind -> kind.holdsData() || kind == ObjectKind.SHORTCUT)
          .isPresent()) {
        catalog.resolve(id);
      }
      return List.of();
    } catch (DroverException e) {
      return List.of(
          "The fields of %s could not be read, so %s are not checked. %s"
              .formatted(id, resting, e.getMessage()));
    }
  }
}
