package dev.drover.cli.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Json;
import dev.drover.plan.request.Request;
import dev.drover.record.Identifiers;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.user.UserSql;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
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
  static void forReceiver(ObjectNode step, JsonNode task) {
    if (!step.hasNonNull("from")) {
      step.put("enabled", false);
    } else if (step.hasNonNull("file")) {
      step.remove("connection");
    } else {
      // So that a field that it names must arrive, as in a real run.
      for (String field : fieldsNamedBy(step, task)) {
        step.withArrayProperty("checks")
            .addObject()
            .put("where", "IsNull(%s.%s) OR True".formatted(step.path("input").asText("I1"), field))
            .put("message", field);
      }
      step.retain(OF_ANY_CONSUMER)
          .put("type", "consumer")
          .put(
              "file",
              "sent/%s.%s.json".formatted(task.path("id").asText(), step.path("id").asText()))
          .put("clear", false);
    }
  }

  private static Set<String> fieldsNamedBy(JsonNode step, JsonNode task) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(Request.namesIn(step.path("request").toString()));
    JsonNode statements = step.path("statement");
    for (JsonNode statement : statements.isTextual() ? List.of(statements) : statements) {
      // The connection's address may be a variable, so its dialect is not known.
      namesIn(statement, Dialect.POSTGRESQL).stream()
          .filter(namesIn(statement, Dialect.MARIADB)::contains)
          .forEach(names::add);
    }
    names.remove("run");
    task.path("parameters").forEach(parameter -> names.remove(parameter.path("id").asText()));
    return names;
  }

  private static List<String> namesIn(JsonNode statement, Dialect dialect) {
    return UserSql.parse(statement.asText(), dialect).stream()
        .flatMap(sql -> sql.names().stream())
        .toList();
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
