package dev.drover.cli.definitions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.drover.cli.client.Client;
import dev.drover.cli.client.Screen;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.FlowYaml;
import dev.drover.definition.Json;
import dev.drover.record.Identifiers;
import dev.drover.repository.change.AddedFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What applying definitions would do to the stored ones. */
final class Review {
  /**
   * What happens to one object.
   *
   * @param change {@code create}, {@code change} or {@code remove}
   * @param diff the lines of a unified diff
   */
  record Change(String change, String kind, String id, List<String> diff) {}

  private static final int LINES_AROUND = 2;

  private final Client client;
  private final Set<String> stored;
  private final List<Change> changes = new ArrayList<>();
  private int unchanged;

  Review(Client client) {
    this.client = client;
    this.stored =
        client.list("/api/objects?").stream()
            .map(object -> Identifiers.fold(object.path("id").asText()))
            .collect(Collectors.toSet());
  }

  List<Change> changes() {
    return changes;
  }

  /** By the rules that saving has: added fields stay, and JSON takes no comment away. */
  void compare(DefinitionFiles.Found found) {
    String kind = found.definition().path("kind").asText();
    String givenYaml = DefinitionText.asJson(found.text()).isPresent() ? null : found.text();
    if (!stored.contains(Identifiers.fold(found.id()))) {
      changes.add(
          new Change(
              "create",
              kind,
              found.id(),
              diff("", requireNonNullElse(givenYaml, laidOut(found.definition())))));
      return;
    }
    String text = client.text(Client.pathOfObject(found.id()) + "/text");
    JsonNode before = DefinitionText.parse(text);
    JsonNode after = AddedFields.keptIn(found.definition(), before);
    String yaml = AddedFields.inYaml(givenYaml, found.definition(), after);
    if (yaml == null ? Json.write(before).equals(Json.write(after)) : yaml.equals(text)) {
      unchanged++;
    } else {
      boolean areYaml = yaml != null && DefinitionText.asJson(text).isEmpty();
      changes.add(
          new Change(
              "change",
              kind,
              found.id(),
              areYaml ? diff(text, requireNonNull(yaml)) : diff(laidOut(before), laidOut(after))));
    }
  }

  void remove(JsonNode object) {
    changes.add(
        new Change("remove", object.path("kind").asText(), object.path("id").asText(), List.of()));
  }

  /** With a line for each key, and for each item of a list of objects. */
  private static String laidOut(JsonNode definition) {
    return definition
        .propertyStream()
        .map(
            entry ->
                entry.getKey()
                    + ":"
                    + (entry.getValue().path(0).isObject()
                        ? entry
                            .getValue()
                            .valueStream()
                            .map(item -> "\n  - " + FlowYaml.of(item))
                            .collect(joining())
                        : " " + FlowYaml.of(entry.getValue())))
        .collect(joining("\n"));
  }

  private static List<String> diff(String before, String after) {
    List<String> old = before.lines().toList();
    return UnifiedDiffUtils.generateUnifiedDiff(
            "", "", old, DiffUtils.diff(old, after.lines().toList()), LINES_AROUND)
        .stream()
        .skip(2)
        .toList();
  }

  void print() {
    for (Change change : changes) {
      System.out.println("%s %s %s".formatted(change.change, change.kind, change.id));
      change.diff.stream()
          .skip(1)
          .forEach(
              line ->
                  System.out.println("  " + (line.startsWith("@@") ? "..." : Screen.plain(line))));
      if (change.change.equals("change") && change.diff.isEmpty()) {
        System.out.println("  (only its layout or comments)");
      }
    }
    System.out.printf(
        "%d to create, %d to change, %d to remove, %d unchanged. Nothing was saved.%n",
        count("create"), count("change"), count("remove"), unchanged);
  }

  private long count(String change) {
    return changes.stream().filter(one -> one.change.equals(change)).count();
  }
}
