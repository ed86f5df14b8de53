package dev.drover.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover changes}. */
@Command(
    name = "changes",
    description = "Print the changes that a run made, or that a dry run would make.")
final class ChangesCommand extends ClientCommand {
  @CommandLine.Parameters(paramLabel = "RUN", description = "The run's id.")
  String run;

  @Option(names = "--limit", paramLabel = "N", description = "At most so many.")
  long limit = Long.MAX_VALUE;

  @Override
  int talk(Client client) {
    return print(client.items(pathOf(run), limit), ChangesCommand::cells, "There are no changes.");
  }

  static String pathOf(String run) {
    return "/api/runs/" + Client.encode(run) + "/changes?";
  }

  static Map<String, String> cells(JsonNode change) {
    Map<String, String> cells = Screen.cells(change, List.of("object", "change"));
    JsonNode before = change.path("before");
    JsonNode after = change.path("after");
    cells.put("key", change.path("key").valueStream().map(Json::write).collect(joining(", ")));
    cells.put(
        "values",
        (after.isObject() ? after : before)
            .propertyStream()
            .filter(
                field ->
                    (before.isObject() && after.isObject())
                        ? !field.getValue().equals(before.path(field.getKey()))
                        : (!change.path("key").has(field.getKey()) && !field.getValue().isNull()))
            .map(
                field ->
                    field.getKey()
                        + ": "
                        + (before.isObject() && after.isObject()
                            ? Json.write(before.path(field.getKey())) + " -> "
                            : "")
                        + Json.write(field.getValue()))
            .collect(joining(", ")));
    return cells;
  }
}
