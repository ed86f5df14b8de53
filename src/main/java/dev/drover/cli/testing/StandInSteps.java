package dev.drover.cli.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Json;
import dev.drover.record.Identifiers;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The steps that a test puts in the place of a task's own, or beside them. */
final class StandInSteps {
  private static final List<String> FORMATS = List.of("text", "excel", "json", "xml");
  private static final List<String> OF_ANY_PROVIDER =
      List.of("id", "type", "enabled", "output", "fields", "where");
  private static final List<String> OF_ANY_CONSUMER =
      List.of(
          "id",
          "type",
          "enabled",
          "input",
          "output",
          "from",
          "map",
          "fields",
          "checks",
          "onError",
          "transactionSize",
          "ignore");

  private StandInSteps() {}

  /** Takes rows, or the name of a file that is read with the provider's own options. */
  static void forProvider(ObjectNode step, JsonNode given, TestFiles files) {
    ObjectNode former = step.deepCopy();
    step.retain(OF_ANY_PROVIDER).put("type", "provider");
    if (given.isTextual()) {
      step.setAll(
          former.retain(Stream.concat(FORMATS.stream(), Stream.of("format", "entry")).toList()));
      step.put("file", files.copyGiven(given.asText()));
      return;
    }
    ObjectNode spelling = step.putObject("json");
    FORMATS.stream()
        .filter(format -> former.path(format).isObject())
        .forEach(
            format ->
                spelling.setAll(
                    ((ObjectNode) former.get(format)).retain("decimal", "dateFormat", "nulls")));
    ArrayNode rows = given.deepCopy();
    int position = 0;
    for (JsonNode field : step.path("fields")) {
      if (field instanceof ObjectNode declared && !declared.hasNonNull("formula")) {
        nameByRows(declared, declared.path("id").asText(Identifiers.ofFieldAt(position)), rows);
      }
      position++;
    }
    step.put("file", files.write(rows));
  }

  /** A row may have a field under its header or its identifier, or leave it out. */
  private static void nameByRows(ObjectNode field, String id, ArrayNode rows) {
    Predicate<String> isGiven =
        name -> rows.valueStream().anyMatch(row -> !TaskTest.member(row, name).isMissingNode());
    if (field.path("column").isTextual() && isGiven.test(field.path("column").asText())) {
      return;
    }
    field.remove("column");
    if (!rows.isEmpty() && !isGiven.test(id) && !isGiven.test(field.path("name").asText(id))) {
      ((ObjectNode) rows.get(0)).putNull(id);
    }
  }

  /** A statement that takes no records is switched off, and a remote file is written here. */
  static void forReceiver(ObjectNode step, String task) {
    if (!step.hasNonNull("from")) {
      step.put("enabled", false);
    } else if (step.hasNonNull("file")) {
      step.remove("connection");
    } else {
      step.retain(OF_ANY_CONSUMER)
          .put("type", "consumer")
          .put("file", "sent/%s.%s.json".formatted(task, step.path("id").asText()))
          .put("clear", false);
    }
  }

  /** Each run of the task adds to its file. */
  static ObjectNode tap(String output, JsonNode task) {
    String id = "drover_test_tap" + task.path("steps").size();
    ObjectNode tap =
        Json.object()
            .put("id", id)
            .put("type", "consumer")
            .put("from", output)
            .put("file", "taps/%s.%s.json".formatted(task.path("id").asText(), id))
            .put("clear", false);
    skipBadRecords(tap);
    return tap;
  }

  static void skipBadRecords(ObjectNode consumer) {
    if (!consumer.path("onError").path("action").asText().equals("skip-transaction")) {
      consumer.putObject("onError").put("action", "skip-record");
    }
  }

  /** A task that loads a file into an object, or the reverse. */
  static ObjectNode copying(String fromKey, String from, String toKey, String to) {
    ObjectNode task = Json.object().put("kind", "task").put("id", "drover_test_copy");
    ArrayNode steps = task.putArray("steps");
    steps.addObject().put("id", "read").put("type", "provider").put(fromKey, from);
    steps.addObject().put("id", "load").put("type", "consumer").put("from", "read").put(toKey, to);
    return task;
  }
}
