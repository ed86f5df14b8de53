package dev.drover.cli.definitions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.cli.client.Client;
import dev.drover.cli.client.RunOptions;
import dev.drover.cli.client.RunSummary;
import dev.drover.cli.client.Screen;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover run}. */
@Command(
    name = "run",
    description =
        "Save definitions and run their task. Files are relative to the definitions' folder.",
    footer = {
      "%nFor example:",
      "  drover run examples/sales -p batch=march",
      "  drover run prices.yaml --dry-run"
    })
public final class RunCommand extends DefinitionsCommand {
  @Option(
      names = "--task",
      paramLabel = "ID",
      description = "Which task, if there are several that no other one runs.")
  @Nullable String taskId;

  @CommandLine.Mixin RunOptions options = new RunOptions();

  @Override
  protected Path prepare() throws IOException {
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
      List<String> ids = tasks.stream().map(task -> task.path("id").asText()).toList();
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          tasks.isEmpty()
              ? "There is no definition of kind task in " + path + "."
              : "Choose a task with --task: "
                  + String.join(", ", ids)
                  + "."
                  + (taskId == null ? "" : Identifiers.suggestion(taskId, ids)));
    }
    return chosen.get(0);
  }

  @Override
  protected int talk(Client client) throws IOException {
    if (options.dryRun) {
      DefinitionFiles.requireValid(files().check(client));
    } else {
      files().apply(client);
    }
    RunSummary summary =
        follow(
            client,
            options.start(
                client, task(), this::fileToSend, options.dryRun ? files().texts() : null));
    if (!json
        && !options.dryRun
        && Screen.isTerminal()
        && task().path("steps").findValues("export").stream()
            .anyMatch(export -> export.path("browser").asBoolean())) {
      summary.openErrorsInBrowser();
    }
    return summary.exitCode();
  }

  /** A service has a files folder of its own, so what is in this one goes along, defaults too. */
  private Optional<Path> fileToSend(String value, boolean isDefault) {
    Path inFolder = files().folder().resolve(value).normalize();
    if (!Path.of(value).isAbsolute()
        && inFolder.startsWith(files().folder().normalize())
        && Files.isRegularFile(inFolder)) {
      return Optional.of(inFolder).filter(file -> server != null);
    }
    return Optional.of(Path.of(value)).filter(file -> !isDefault && Files.isRegularFile(file));
  }
}
