package dev.drover.cli.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.cli.definitions.DefinitionFiles;
import dev.drover.definition.InvalidDefinition;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The definitions of one test, rewritten so that they reach nothing outside: tables are Drover's
 * own, providers read what is given, and whatever would be sent away goes to a file.
 */
@SuppressWarnings("ReferenceEquality") // Two tasks may have steps that are alike.
final class Sandbox {

  private final TaskTest test;
  private final TestFiles files;
  private final Map<String, ObjectNode> objects = new LinkedHashMap<>();
  private final List<ObjectNode> tasks = new ArrayList<>();

  /** By object, the rows or the file that it holds before the run. */
  private final Map<String, JsonNode> contents = new LinkedHashMap<>();

  Sandbox(TaskTest test, List<JsonNode> definitions, TestFiles files) {
    this.test = test;
    this.files = files;
    definitions.forEach(
        definition ->
            objects.put(Identifiers.fold(definition.path("id").asText()), definition.deepCopy()));
    reach(test.task());
    objects.values().removeIf(object -> isKind(object, "task") && !tasks.contains(object));
    test.given().fieldNames().forEachRemaining(this::requireGivable);
    test.tables().fieldNames().forEachRemaining(id -> require(id, "tables", object -> true));
    test.given()
        .properties()
        .forEach(
            given -> objectOf(given.getKey()).ifPresent(id -> contents.put(id, given.getValue())));
    objects.values().forEach(this::localise);
    tasks.forEach(this::isolate);
  }

  private void reach(String id) {
    ObjectNode task = require(id, "task", object -> isKind(object, "task"));
    if (!tasks.contains(task)) {
      tasks.add(task);
      task.path("steps")
          .forEach(step -> step.path("run").forEach(child -> reach(child.path("task").asText())));
    }
  }

  private ObjectNode require(String id, String key, Predicate<JsonNode> fits) {
    ObjectNode object = objects.get(Identifiers.fold(id));
    if (object == null || !fits.test(object)) {
      throw unknown(
          key, id, objects.values().stream().filter(fits).map(known -> known.path("id").asText()));
    }
    return object;
  }

  private static DroverException unknown(String key, String id, Stream<String> known) {
    return InvalidDefinition.of(
        "%s: the definitions have no such thing as %s.%s"
            .formatted(key, Values.quote(id), Identifiers.suggestion(id, known.toList())));
  }

  /**
   * A step, as {@code step} in the tested task or else in any that it runs, or as {@code
   * task.step}.
   */
  private Optional<ObjectNode> stepOf(String name) {
    return tasks.stream()
        .flatMap(
            task ->
                stepsOf(task)
                    .filter(
                        step ->
                            step.path("id").asText().equalsIgnoreCase(name)
                                || (task.path("id").asText() + "." + step.path("id").asText())
                                    .equalsIgnoreCase(name)))
        .findFirst();
  }

  private static Stream<ObjectNode> stepsOf(JsonNode task) {
    return task.path("steps").valueStream().filter(JsonNode::isObject).map(ObjectNode.class::cast);
  }

  private void requireGivable(String name) {
    if (stepOf(name).filter(Sandbox::isProvider).isEmpty() && !holdsData(name)) {
      throw unknown("given", name, names(Sandbox::isProvider));
    }
  }

  private Stream<String> names(Predicate<JsonNode> steps) {
    return Stream.concat(
        tasks.stream()
            .flatMap(Sandbox::stepsOf)
            .filter(steps)
            .map(step -> step.path("id").asText()),
        objects.values().stream()
            .map(object -> object.path("id").asText())
            .filter(this::holdsData));
  }

  /** Whether it is a table, dictionary or document, or a shortcut to one. */
  boolean holdsData(String id) {
    ObjectNode object = objects.get(Identifiers.fold(id));
    return object != null
        && object.path("kind").asText().matches("table|dictionary|document|shortcut");
  }

  /** The object that a name under {@code given} fills. A provider of a table goes by that table. */
  private Optional<String> objectOf(String name) {
    Optional<ObjectNode> provider = stepOf(name).filter(Sandbox::isProvider);
    return Optional.of(provider.map(step -> step.path("object").asText()).orElse(name))
        .filter(this::holdsData)
        .map(this::holderOf);
  }

  private String holderOf(String id) {
    ObjectNode object = objects.get(Identifiers.fold(id));
    return object != null && isKind(object, "shortcut") && !object.hasNonNull("link")
        ? Identifiers.fold(object.path("target").asText())
        : Identifiers.fold(id);
  }

  private void localise(ObjectNode object) {
    String id = Identifiers.fold(object.path("id").asText());
    object.remove("notify");
    if (isKind(object, "connection") || isKind(object, "link")) {
      // Should anything still lead there, the run fails.
      object.put("autoconnect", false);
    } else if (isOutside(object)) {
      new LocalTable(
              object,
              TaskTest.member(test.tables(), id),
              Stream.ofNullable(contents.get(id)).flatMap(JsonNode::valueStream).toList(),
              knownRowsOf(id),
              consumersOf(id))
          .replace();
    }
  }

  private static boolean isOutside(JsonNode object) {
    return object.hasNonNull("connection") || object.hasNonNull("link");
  }

  private List<JsonNode> knownRowsOf(String id) {
    return Stream.concat(
            Stream.ofNullable(contents.get(id)),
            test.expect()
                .rows()
                .propertyStream()
                .filter(rows -> holdsData(rows.getKey()) && holderOf(rows.getKey()).equals(id))
                .map(Map.Entry::getValue))
        .flatMap(JsonNode::valueStream)
        .toList();
  }

  private List<ObjectNode> consumersOf(String id) {
    return tasks.stream()
        .flatMap(Sandbox::stepsOf)
        .filter(step -> !isProvider(step) && holderOf(step.path("object").asText()).equals(id))
        .toList();
  }

  private void isolate(ObjectNode task) {
    task.remove(List.of("triggers", "handler"));
    for (ObjectNode step : stepsOf(task).toList()) {
      String holder = holderOf(step.path("object").asText());
      boolean leadsOutside =
          step.hasNonNull("connection")
              || step.path("type").asText().matches("user-(provider|consumer)")
              || staysOutside(holder);
      if (step.get("onError") instanceof ObjectNode onError) {
        onError.remove("export");
      }
      if (isProvider(step)) {
        isolateProvider(task, step, holder, leadsOutside);
      } else if (leadsOutside) {
        StandInSteps.forReceiver(step, task);
      }
    }
    // A file that no provider reads any more need not be named.
    for (JsonNode parameter : task.path("parameters")) {
      if (parameter instanceof ObjectNode declared
          && declared.path("type").asText().equals("file")
          && !declared.hasNonNull("default")) {
        declared.put("default", "not-given");
      }
    }
  }

  private void isolateProvider(
      ObjectNode task, ObjectNode step, String holder, boolean leadsOutside) {
    JsonNode given =
        test.given()
            .propertyStream()
            .filter(entry -> stepOf(entry.getKey()).orElse(null) == step)
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(contents.get(holder));
    boolean isDocument = isDocument(holder);
    if (step.hasNonNull("object") && !leadsOutside && !isDocument) {
      return;
    } else if (isDocument && (given == null ? !consumersOf(holder).isEmpty() : given.isTextual())) {
      return;
    } else if (given != null || isDocument) {
      StandInSteps.forProvider(step, given == null ? Json.MAPPER.createArrayNode() : given, files);
    } else if (!leadsOutside) {
      files.copyInputs(step.path("file").asText(), task, test.parameters());
    } else if (step.path("enabled").asBoolean(true)) {
      throw InvalidDefinition.of(
          "given: %s reads from outside, which a test does not. Give it rows or a file."
              .formatted(step.path("id").asText()));
    }
  }

  private static boolean isProvider(JsonNode step) {
    return step.path("type").asText().endsWith("provider");
  }

  private static boolean isKind(JsonNode object, String kind) {
    return object.path("kind").asText().equals(kind);
  }

  /**
   * Has the step's records written to a file too, and gives its name. No bad record stops the task
   * after that.
   */
  String tap(String name) {
    String[] parts =
        stepOf(name).isPresent() || !name.contains(".")
            ? new String[] {name}
            : name.split("\\.(?=[^.]*$)", 2);
    ObjectNode step =
        stepOf(parts[0]).orElseThrow(() -> unknown("expect.rows", name, names(any -> true)));
    tasks.stream()
        .flatMap(Sandbox::stepsOf)
        .filter(other -> other.path("type").asText().endsWith("consumer"))
        .forEach(StandInSteps::skipBadRecords);
    ObjectNode task =
        tasks.stream()
            .filter(other -> stepsOf(other).anyMatch(own -> own == step))
            .findFirst()
            .orElseThrow();
    ObjectNode tap =
        StandInSteps.tap(step.path("id").asText() + (parts.length > 1 ? "." + parts[1] : ""), task);
    task.withArrayProperty("steps").add(tap);
    return tap.path("file").asText();
  }

  /** What to fill before the run, by object. A table that stays outside is read by no step. */
  Map<String, JsonNode> contents() {
    Map<String, JsonNode> local = new LinkedHashMap<>(contents);
    local.keySet().removeIf(this::staysOutside);
    return local;
  }

  /** Whether nothing has told the table's fields. */
  boolean staysOutside(String id) {
    return isOutside(objects.getOrDefault(holderOf(id), Json.object()));
  }

  boolean isDocument(String id) {
    return isKind(objects.getOrDefault(holderOf(id), Json.object()), "document");
  }

  /** In the order in which they can be saved. */
  List<ObjectNode> definitions() {
    return objects.values().stream()
        .sorted(
            Comparator.comparingInt(
                object -> DefinitionFiles.SAVING_ORDER.indexOf(object.path("kind").asText())))
        .toList();
  }
}
