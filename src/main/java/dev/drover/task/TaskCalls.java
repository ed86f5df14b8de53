package dev.drover.task;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Place;
import dev.drover.record.Identifiers;
import dev.drover.repository.Catalog;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which tasks run which. */
final class TaskCalls {
  private TaskCalls() {}

  static List<String> startedBy(TaskDefinition task) {
    return task.steps().stream().flatMap(step -> step.behaviour().starts().stream()).toList();
  }

  /** Notes a problem at each step that would lead to a run of its own task. */
  static void checkNoLoop(TaskDefinition task, Catalog catalog, Place steps) {
    Set<String> seen = new HashSet<>();
    for (int position = 0; position < task.steps().size(); position++) {
      Place place = steps.index(position).key("run");
      List<String> starts = task.steps().get(position).behaviour().starts();
      for (int number = 0; number < starts.size(); number++) {
        List<String> path = pathTo(task.heading().id(), starts.get(number), catalog, seen);
        if (!path.isEmpty()) {
          place
              .index(number)
              .key("task")
              .problem(
                  "This is a loop, which would never end: %s runs %s."
                      .formatted(task.heading().id(), String.join(", which runs ", path)));
        }
      }
    }
  }

  /** Empty if there is none. */
  private static List<String> pathTo(String goal, String from, Catalog catalog, Set<String> seen) {
    if (from.equalsIgnoreCase(goal)) {
      return List.of(from);
    }
    for (String next :
        seen.add(Identifiers.fold(from))
            ? catalog.find(from).map(TaskCalls::startedBy).orElse(List.of())
            : List.<String>of()) {
      List<String> path = pathTo(goal, next, catalog, seen);
      if (!path.isEmpty()) {
        return Stream.concat(Stream.of(from), path.stream()).toList();
      }
    }
    return List.of();
  }

  private static List<String> startedBy(JsonNode definition) {
    return definition.has("steps") ? startedBy(TaskDefinition.of(definition)) : List.of();
  }

  /** The positions of the definitions in their order, but each task after those that it runs. */
  static Set<Integer> savingOrder(List<JsonNode> definitions) {
    Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    definitions.forEach(
        definition -> positions.put(definition.path("id").asText(), positions.size()));
    Set<Integer> order = new LinkedHashSet<>();
    IntStream.range(0, definitions.size())
        .forEach(position -> add(position, definitions, positions, order));
    return order;
  }

  private static void add(
      int position,
      List<JsonNode> definitions,
      Map<String, Integer> positions,
      Set<Integer> order) {
    if (!order.contains(position)) {
      startedBy(definitions.get(position)).stream()
          .map(positions::get)
          .filter(Objects::nonNull)
          .forEach(child -> add(child, definitions, positions, order));
      order.add(position);
    }
  }
}
