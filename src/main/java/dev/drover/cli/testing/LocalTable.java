package dev.drover.cli.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Makes a table of another database or repository one of Drover's own.
 *
 * @param described its fields and keys, if the test has them
 * @param given the rows that the test gives it
 * @param rows those that the test gives or expects of it
 * @param consumers the steps that write to it
 */
record LocalTable(
    ObjectNode definition,
    JsonNode described,
    List<JsonNode> given,
    List<JsonNode> rows,
    List<ObjectNode> consumers) {
  /** It stays as it is if nothing tells its fields. */
  void replace() {
    if (described.isObject()) {
      definition.setAll((ObjectNode) described.deepCopy());
    } else if (definition.path("fields").isEmpty() && !rows.isEmpty()) {
      definition.set("fields", fieldsOfRows());
      linkThoseOnlyExpectedNull();
    }
    if (definition.path("fields").isEmpty()) {
      return;
    }
    if (definition.hasNonNull("link")) {
      definition.put(
          "kind", definition.has("period") || definition.has("parent") ? "dictionary" : "table");
    }
    definition.remove(List.of("connection", "table", "columnTypes", "link", "target"));
    definition
        .path("fields")
        .valueStream()
        .filter(JsonNode::isObject)
        .forEach(field -> ((ObjectNode) field).remove("column"));
  }

  /** A misspelt column would be null as expected, so the task must have a field of that name. */
  private void linkThoseOnlyExpectedNull() {
    if (consumers.size() != 1 || consumers.get(0).has("fields")) {
      return;
    }
    ObjectNode step = consumers.get(0);
    List<String> mayStayUnlinked =
        Stream.of(
                definition.path("period").valueStream(),
                Stream.of(definition.path("parent")),
                step.path("ignore").valueStream())
            .flatMap(Function.identity())
            .map(JsonNode::asText)
            .toList();
    for (JsonNode field : definition.path("fields")) {
      String id = field.path("id").asText();
      if (rows.stream().anyMatch(row -> row.has(id))
          && rows.stream().noneMatch(row -> row.hasNonNull(id))
          && given.stream().noneMatch(row -> row.has(id))
          && !mayStayUnlinked.contains(id)
          && Stream.of("map", "scope")
              .allMatch(key -> TaskTest.member(step.path(key), id).isMissingNode())) {
        step.withObjectProperty("map").put(id, step.path("input").asText("I1") + "." + id);
      }
    }
  }

  private ArrayNode fieldsOfRows() {
    Map<String, String> types = new LinkedHashMap<>();
    rows.forEach(row -> row.fieldNames().forEachRemaining(id -> types.putIfAbsent(id, typeOf(id))));
    String bound =
        Stream.of("start", "end")
                .map(end -> typeOf(definition.path("period").path(end).asText()))
                .anyMatch("datetime"::equals)
            ? "datetime"
            : "date";
    Map.of("start", bound, "end", bound, "current", "boolean")
        .forEach(
            (key, type) -> {
              if (definition.path("period").hasNonNull(key)) {
                types.put(definition.path("period").path(key).asText(), type);
              }
            });
    Stream.concat(
            definition.path("key").valueStream(),
            consumers.stream().flatMap(step -> step.path("key").valueStream()))
        .forEach(id -> addIfMissing(id.asText(), types));
    for (JsonNode step : consumers) {
      Stream.of("map", "scope")
          .forEach(
              key -> step.path(key).fieldNames().forEachRemaining(id -> addIfMissing(id, types)));
    }
    ArrayNode fields = Json.MAPPER.createArrayNode();
    types.forEach((id, type) -> fields.addObject().put("id", id).put("type", type));
    return fields;
  }

  private static void addIfMissing(String id, Map<String, String> types) {
    if (types.keySet().stream().noneMatch(id::equalsIgnoreCase)) {
      types.put(id, "string");
    }
  }

  /** The narrowest that holds the column's values. */
  private String typeOf(String id) {
    List<JsonNode> values =
        rows.stream().filter(row -> row.hasNonNull(id)).map(row -> row.get(id)).toList();
    Predicate<String> allMatch =
        shape ->
            values.stream().allMatch(value -> value.isTextual() && value.asText().matches(shape));
    if (values.isEmpty()) {
      return "string";
    } else if (values.stream().allMatch(JsonNode::isNumber)) {
      return values.stream().allMatch(value -> value.isIntegralNumber() && value.canConvertToLong())
          ? "integer"
          : "real";
    } else if (values.stream().allMatch(JsonNode::isBoolean)) {
      return "boolean";
    } else if (allMatch.test("\\d{4}-\\d\\d-\\d\\d")) {
      return "date";
    } else if (allMatch.test("\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:.*)?")) {
      return "datetime";
    }
    return values.stream().allMatch(value -> value.asText().length() <= 255) ? "string" : "text";
  }
}
