package dev.drover.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that start a run, and the request that they make. */
public final class RunOptions {
  @Option(
      names = "-p",
      paramLabel = "NAME=VALUE",
      description =
          "A parameter. For one of type file, a file of this machine is sent with the request.")
  Map<String, String> parameters = new LinkedHashMap<>();

  @Option(names = "--dry-run", description = "Show what the run would do, and change nothing.")
  public boolean dryRun;

  @Option(names = "--full", description = "Have incremental providers read everything.")
  boolean full;

  /** Finds the file to send for the value of a file parameter. Empty if the service has it. */
  public interface Uploads {
    Optional<Path> of(String value, boolean isDefault);
  }

  /**
   * With {@code unsaved}, the texts of the definitions that a dry run uses in place of the stored
   * ones.
   */
  public JsonNode start(Client client, JsonNode task, Uploads files, @Nullable JsonNode unsaved)
      throws IOException {
    Map<String, String> texts = new LinkedHashMap<>(parameters);
    Map<String, Path> uploads = new LinkedHashMap<>();
    for (JsonNode declared : task.path("parameters")) {
      if (declared.path("type").asText().equals("file")) {
        String id = declared.path("id").asText();
        String name =
            parameters.keySet().stream().filter(id::equalsIgnoreCase).findFirst().orElse(id);
        files
            .of(
                parameters.getOrDefault(name, declared.path("default").asText()),
                !parameters.containsKey(name))
            .ifPresent(
                file -> {
                  texts.remove(name);
                  uploads.put(name, file);
                });
      }
    }
    String id = Client.encode(task.path("id").asText());
    String runs = "/api/tasks/" + id + "/runs?dryRun=" + dryRun;
    if (unsaved == null && uploads.isEmpty()) {
      return client.post(
          runs, Json.object().put("full", full).set("parameters", Json.MAPPER.valueToTree(texts)));
    }
    texts.put("drover.extent", Json.write(Map.of("full", full)));
    if (unsaved == null) {
      return client.postForm(runs, texts, uploads);
    }
    texts.put("drover.definitions", Json.write(unsaved));
    return client.postForm("/api/definitions/" + id + "/dry-runs", texts, uploads);
  }
}
