package dev.drover.cli.definitions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.cli.client.Client;
import dev.drover.record.Identifiers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Works out which stored objects go when a folder is all that there should be. It removes none. */
final class Pruning {
  /** They hold no data. */
  private static final Set<String> PRUNED = Set.of("task", "event", "shortcut", "connection");

  private final List<JsonNode> removed = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** Takes the verdict on each of the folder's definitions. */
  Pruning(Client client, List<JsonNode> checked) {
    Set<String> inFolder =
        checked.stream().map(verdict -> folded(verdict.path("id"))).collect(Collectors.toSet());
    Map<JsonNode, Set<String>> users = new LinkedHashMap<>();
    for (JsonNode object : client.list("/api/objects?")) {
      String id = folded(object.path("id"));
      if (PRUNED.contains(object.path("kind").asText()) && !inFolder.contains(id)) {
        // What the folder defines will use what it says there, not what it does now.
        Set<String> using = new TreeSet<>();
        client
            .get(Client.pathOfObject(id) + "/lineage")
            .path("usedBy")
            .valueStream()
            .map(Pruning::folded)
            .filter(user -> !inFolder.contains(user))
            .forEach(using::add);
        checked.stream()
            .filter(
                verdict ->
                    verdict.path("uses").valueStream().map(Pruning::folded).anyMatch(id::equals))
            .forEach(verdict -> using.add(folded(verdict.path("id"))));
        users.put(object, using);
      }
    }
    for (Optional<JsonNode> free = unused(users); free.isPresent(); free = unused(users)) {
      String id = folded(free.get().path("id"));
      removed.add(free.get());
      users.remove(free.get());
      users.values().forEach(using -> using.remove(id));
    }
    users.forEach(
        (object, using) ->
            notes.add(
                "The %s %s is not in the folder, and stays, since it is used by %s."
                    .formatted(
                        object.path("kind").asText(),
                        object.path("id").asText(),
                        String.join(", ", using))));
  }

  private static Optional<JsonNode> unused(Map<JsonNode, Set<String>> users) {
    return users.entrySet().stream()
        .filter(entry -> entry.getValue().isEmpty())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private static String folded(JsonNode id) {
    return Identifiers.fold(id.asText());
  }

  /** Each before those that it uses. */
  List<JsonNode> removed() {
    return removed;
  }

  /** About those that must stay. */
  List<String> notes() {
    return notes;
  }
}
