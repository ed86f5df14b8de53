package dev.drover.cli.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run's errors and changes: where they are, and how a table shows them. */
public final class RunLists {
  private RunLists() {}

  public static String errorsOf(String run, @Nullable String format) {
    return Client.pathOfRun(run) + "/errors" + Client.query("format", format);
  }

  public static String changesOf(String run) {
    return Client.pathOfRun(run) + "/changes?";
  }

  public static Map<String, String> errorCells(JsonNode entry) {
    Map<String, String> cells =
        Screen.cells(entry, List.of("step", "file", "row", "field", "code", "message"));
    cells.put("file", entry.path("file").asText(entry.path("source").asText()));
    return cells;
  }

  public static Map<String, String> changeCells(JsonNode change) {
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
