package dev.drover.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover run}. */
@Command(
    name = "run",
    description =
        "Save definitions and run their task. Files are relative to the definitions' folder.")
final class RunCommand extends DefinitionsCommand {
  @Option(
      names = "--task",
      paramLabel = "ID",
      description = "Which task, if there are several that no other one runs.")
  @Nullable String taskId;

  @Option(
      names = "-p",
      paramLabel = "NAME=VALUE",
      description =
          "A parameter. For one of type file, a file here that is not in the folder is sent with"
              + " the request.")
  Map<String, String> parameters = new LinkedHashMap<>();

  @Option(
      names = "--dry-run",
      description = "Show what the run would do, and change nothing, not even a definition.")
  boolean dryRun;

  @Option(names = "--full", description = "Have incremental providers read everything.")
  boolean full;

  @Override
  Path prepare() throws IOException {
    super.prepare();
    task();
    return files().folder();
  }

  private JsonNode task() {
    List<JsonNode> tasks =
        files().definitions().stream()
            .filter(definition -> definition.path("kind").asText().equals("task"))
            .toList();
    Set<String> children = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    tasks.forEach(
        task ->
            task.path("steps")
                .forEach(step -> children.addAll(step.path("run").findValuesAsText("task"))));
    List<JsonNode> chosen =
        tasks.stream()
            .filter(
                task ->
                    taskId == null
                        ? !children.contains(task.path("id").asText())
                        : task.path("id").asText().equalsIgnoreCase(taskId))
            .toList();
    if (chosen.size() != 1) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          tasks.isEmpty()
              ? "There is no definition of kind task in " + path + "."
              : "Choose a task with --task: "
                  + tasks.stream().map(task -> task.path("id").asText()).collect(joining(", "))
                  + ".");
    }
    return chosen.get(0);
  }

  @Override
  int talk(Client client) throws IOException {
    if (dryRun) {
      DefinitionFiles.requireValid(files().check(client));
    } else {
      files().apply(client);
    }
    RunSummary summary = follow(client, start(client));
    if (!json
        && !dryRun
        && Screen.isTerminal()
        && task().path("steps").findValues("export").stream()
            .anyMatch(export -> export.path("browser").asBoolean())) {
      summary.openErrorsInBrowser();
    }
    return summary.exitCode();
  }

  private JsonNode start(Client client) throws IOException {
    String task = Client.encode(task().path("id").asText());

    Map<String, String> texts = new LinkedHashMap<>();
    Map<String, Path> uploads = new LinkedHashMap<>();
    parameters.forEach(
        (name, value) ->
            fileToSend(name, value)
                .ifPresentOrElse(file -> uploads.put(name, file), () -> texts.put(name, value)));
    // A service has a files folder of its own, so a default that is here goes along too.
    for (JsonNode declared : task().path("parameters")) {
      String name = declared.path("id").asText();
      if (server != null && parameters.keySet().stream().noneMatch(name::equalsIgnoreCase)) {
        fileToSend(name, declared.path("default").asText())
            .filter(file -> file.startsWith(files().folder().normalize()))
            .ifPresent(file -> uploads.put(name, file));
      }
    }
    ObjectNode body =
        Json.object().put("full", full).set("parameters", Json.MAPPER.valueToTree(texts));
    texts.put("drover.extent", Json.write(Map.of("full", full)));
    if (dryRun) {
      texts.put("drover.definitions", Json.write(files().texts()));
      return client.postForm("/api/definitions/" + task + "/dry-runs", texts, uploads);
    }
    String runs = "/api/tasks/" + task + "/runs";
    return uploads.isEmpty() ? client.post(runs, body) : client.postForm(runs, texts, uploads);
  }

  private Optional<Path> fileToSend(String name, String value) {
    boolean isFile =
        task()
            .path("parameters")
            .valueStream()
            .anyMatch(
                parameter ->
                    parameter.path("id").asText().equalsIgnoreCase(name)
                        && parameter.path("type").asText().equals("file"));
    if (!isFile) {
      return Optional.empty();
    }
    Path inFolder = files().folder().resolve(value).normalize();
    boolean isInFolder =
        !Path.of(value).isAbsolute()
            && inFolder.startsWith(files().folder().normalize())
            && Files.isRegularFile(inFolder);
    return isInFolder
        ? Optional.of(inFolder).filter(file -> server != null)
        : Optional.of(Path.of(value)).filter(Files::isRegularFile);
  }
}
