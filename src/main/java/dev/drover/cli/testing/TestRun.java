package dev.drover.cli.testing;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.cli.client.Client;
import dev.drover.cli.client.RunLists;
import dev.drover.cli.definitions.DefinitionFiles;
import dev.drover.definition.InvalidDefinition;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** Runs one test on a service whose repository and files folder are its own. */
record TestRun(Client client, TaskTest test, List<JsonNode> definitions, TestFiles files) {
  /** The lines that say what differed; none if it passed. */
  List<String> differences() throws IOException {
    Comparison comparison = new Comparison();
    TaskTest.Expected expected = test.expect();
    Sandbox sandbox = newSandbox();
    JsonNode run = run(sandbox);
    compareOutcome(run, comparison);
    Map<String, JsonNode> ofSteps = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> rows : expected.rows().properties()) {
      String what = "the rows of " + rows.getKey();
      if (sandbox.isDocument(rows.getKey())) {
        comparison.rows(what, rows.getValue(), rowsOf(rows.getKey(), sandbox), false);
      } else if (sandbox.holdsData(rows.getKey())) {
        comparison.typedRows(what, rows.getValue(), rowsOf(rows.getKey(), sandbox));
      } else {
        ofSteps.put(rows.getKey(), rows.getValue());
      }
    }
    if (!ofSteps.isEmpty()) {
      compareSteps(ofSteps, comparison);
    }
    return comparison.differences();
  }

  private void compareOutcome(JsonNode run, Comparison comparison) {
    TaskTest.Expected expected = test.expect();
    String status = run.path("status").asText();
    boolean mayFail =
        expected.error() != null
            || (expected.errors() != null
                && !expected.errors().isEmpty()
                && isStoppedByRecords(run));
    if (expected.status() == null
        ? status.equals("failed") && !mayFail
        : !status.equals(expected.status().label())) {
      comparison.note(
          "status: expected %s, and got %s"
              .formatted(
                  expected.status() == null ? "no failure" : expected.status().label(),
                  describe(run)));
    }
    if (expected.error() != null) {
      comparison.values("error", expected.error(), run.path("error"));
    }
    expected
        .steps()
        .properties()
        .forEach(
            step ->
                comparison.values(
                    "the counts of " + step.getKey(),
                    step.getValue(),
                    TaskTest.member(run.path("steps"), step.getKey())));
    if (expected.errors() != null) {
      comparison.rows("errors", expected.errors(), errorsOf(run), false);
    }
  }

  /** Whether its error list, or those of its children, tell why it failed. */
  private boolean isStoppedByRecords(JsonNode run) {
    List<JsonNode> failed =
        client.list("/api/runs?status=failed&parent=" + run.path("id").asText());
    String code = run.path("error").path("code").asText();
    return failed.isEmpty()
        ? code.equals(ErrorCode.TOO_MANY_ERRORS.name())
            || errorsOf(run).stream()
                .anyMatch(
                    entry ->
                        !entry.path("skipped").asBoolean()
                            && entry.path("code").asText().equals(code))
        : failed.stream().allMatch(this::isStoppedByRecords);
  }

  /** A workflow's are those of its children too. */
  private List<JsonNode> errorsOf(JsonNode run) {
    String id = run.path("id").asText();
    List<JsonNode> errors = client.list(RunLists.errorsOf(id, null));
    client.list("/api/runs?parent=" + id).forEach(child -> errors.addAll(errorsOf(child)));
    return errors;
  }

  /** In a run of their own, since a step with one more consumer has other counts and errors. */
  private void compareSteps(Map<String, JsonNode> expected, Comparison comparison)
      throws IOException {
    Sandbox sandbox = newSandbox();
    Map<String, String> taps = new LinkedHashMap<>();
    expected.keySet().forEach(step -> taps.put(step, sandbox.tap(step)));
    JsonNode run = run(sandbox);
    for (Map.Entry<String, String> tap : taps.entrySet()) {
      JsonNode records = files.read(tap.getValue());
      String what = "the records of " + tap.getKey();
      if (records == null && run.hasNonNull("error")) {
        comparison.note(what + " are not known, since the run " + describe(run));
      } else {
        comparison.rows(
            what,
            requireNonNull(expected.get(tap.getKey())),
            records == null ? List.of() : records.valueStream().toList(),
            true);
      }
    }
  }

  private String describe(JsonNode run) {
    JsonNode cause =
        run.hasNonNull("error")
            ? run.path("error")
            : errorsOf(run).stream().findFirst().orElse(null);
    return run.path("status").asText()
        + (cause == null
            ? ""
            : " (%s in %s: %s)"
                .formatted(
                    cause.path("code").asText(),
                    cause.path("step").asText("the task"),
                    cause.path("message").asText()));
  }

  private Sandbox newSandbox() throws IOException {
    List<JsonNode> left = client.list("/api/objects?");
    // Each round removes at least those that nothing uses.
    while (!left.isEmpty()) {
      left.removeIf(object -> removed(object.path("id").asText()));
    }
    FileUtils.cleanDirectory(Files.createDirectories(files.folder()).toFile());
    return new Sandbox(test, definitions, files);
  }

  private boolean removed(String id) {
    try {
      client.delete(Client.pathOfObject(id));
      return true;
    } catch (DroverException e) {
      if (e.code() != ErrorCode.OBJECT_IN_USE) {
        throw e;
      }
      return false;
    }
  }

  private JsonNode run(Sandbox sandbox) throws IOException {
    save(sandbox.definitions());
    for (Map.Entry<String, JsonNode> content : sandbox.contents().entrySet()) {
      fill(content.getKey(), content.getValue(), sandbox);
    }
    return finished(test.task(), test.parameters());
  }

  private void save(List<ObjectNode> objects) {
    DefinitionFiles.requireValid(
        client
            .post("/api/definitions/check", Json.MAPPER.createArrayNode().addAll(objects))
            .path("items")
            .valueStream()
            .toList());
    client.put(
        "/api/definitions", Json.MAPPER.valueToTree(objects.stream().map(Json::write).toList()));
  }

  private void fill(String object, JsonNode given, Sandbox sandbox) throws IOException {
    String file = given.isTextual() ? files.copyGiven(given.asText()) : files.write(given);
    if (given.isTextual() && sandbox.isDocument(object)) {
      client.putFile(Client.pathOfObject(object) + "/content", files.folder().resolve(file));
    } else if (given.isTextual() || !given.isEmpty()) {
      copy(
          StandInSteps.copying("file", file, "object", object),
          "given: " + object + " could not be filled");
    }
  }

  private List<JsonNode> rowsOf(String object, Sandbox sandbox) throws IOException {
    if (!sandbox.isDocument(object)) {
      if (sandbox.staysOutside(object)) {
        throw InvalidDefinition.of(
            "expect.rows: the fields of %s are not known. Describe them under tables."
                .formatted(object));
      }
      return client.list(Client.pathOfObject(object) + "/rows?");
    }
    String file = files.newName() + ".json";
    copy(
        StandInSteps.copying("object", object, "file", file),
        "expect.rows: " + object + " could not be read");
    return requireNonNull(files.read(file)).valueStream().toList();
  }

  private void copy(ObjectNode task, String ifNot) {
    save(List.of(task));
    JsonNode run = finished(task.path("id").asText(), Json.object());
    if (!run.path("status").asText().equals("succeeded")) {
      throw InvalidDefinition.of(ifNot + ": " + describe(run));
    }
    if (task.path("steps").path(1).has("object")) {
      // A misspelt field would pass for one that is left out.
      run.path("warnings")
          .valueStream()
          .map(JsonNode::asText)
          .filter(warning -> warning.contains("Nothing takes"))
          .findFirst()
          .ifPresent(
              warning -> {
                throw InvalidDefinition.of(
                    ifNot
                        + ". "
                        + warning
                            .replaceFirst("^load: ", "")
                            .replaceFirst(" The headers of .*", ""));
              });
    }
  }

  private JsonNode finished(String task, JsonNode parameters) {
    JsonNode run =
        client.post(
            "/api/tasks/" + Client.encode(task) + "/runs?wait=60",
            Json.object().set("parameters", parameters));
    while (!run.hasNonNull("endedAt")) {
      run = client.get(Client.pathOfRun(run.path("id").asText()) + "?wait=60");
    }
    return run;
  }
}
