package dev.drover.task;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import dev.drover.plan.Endpoint;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDefinition;
import dev.drover.record.flow.Iterators;
import dev.drover.repository.Catalog;
import dev.drover.repository.ObjectKind;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.StoredObject;
import java.util.ArrayList;
import java.util.List;

/**
 * The tasks that read and write an object's data under any name, or that do so through a
 * connection.
 *
 * @param usedBy the objects of any kind that name it, and so keep it from being deleted
 */
public record ObjectLineage(List<String> readBy, List<String> writtenBy, List<String> usedBy) {
  public static ObjectLineage of(String given, ObjectStore store) {
    String id = store.get(given).id;
    Catalog catalog = store.catalog();
    ObjectLineage lineage =
        new ObjectLineage(
            new ArrayList<>(),
            new ArrayList<>(),
            store.usersOf(id).stream().map(user -> user.id).toList());
    for (StoredObject task :
        Iterators.<StoredObject>fetching(
            last ->
                store.listAfter(
                    ObjectKind.TASK.label(), last.map(seen -> seen.foldedId).orElse("")))) {
      List<StepBehaviour> steps =
          TaskDefinition.of(task.definition()).steps().stream()
              .map(StepDefinition::behaviour)
              .toList();
      if (steps.stream().anyMatch(step -> leadsTo(step.reads(), id, catalog))) {
        lineage.readBy.add(task.id);
      }
      if (steps.stream().anyMatch(step -> leadsTo(step.writes(), id, catalog))) {
        lineage.writtenBy.add(task.id);
      }
    }
    return lineage;
  }

  private static boolean leadsTo(Endpoint endpoint, String id, Catalog catalog) {
    String object = endpoint.object();
    if (object == null) {
      return id.equalsIgnoreCase(endpoint.connection());
    }
    return Catalog.mayBeOne(catalog.addressOf(object), catalog.addressOf(id))
        || id.equalsIgnoreCase(wayTo(object, catalog));
  }

  /** The connection or link behind which the object is, or an empty text. */
  private static String wayTo(String object, Catalog catalog) {
    JsonNode definition = catalog.find(object).orElseGet(Json::object);
    return definition.hasNonNull("target") && !definition.hasNonNull("link")
        ? wayTo(definition.path("target").asText(), catalog)
        : definition.path("link").asText(definition.path("connection").asText(""));
  }
}
