package dev.drover.cli.definitions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.cli.client.Client;
import dev.drover.cli.client.ClientCommand;
import dev.drover.cli.client.Screen;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover export}. */
@Command(
    name = "export",
    description = "Write each saved definition to a file, with its comments.",
    footer = {"%nFor example:", "  drover export definitions --server https://drover.example"})
public final class ExportCommand extends ClientCommand {
  @CommandLine.Parameters(paramLabel = "DIR", description = "The folder, which is made if need be.")
  Path folder;

  @Option(names = "--force", description = "Overwrite files that say something else.")
  boolean force;

  @Override
  protected int talk(Client client) throws IOException {
    Map<Path, String> texts = new LinkedHashMap<>();
    List<JsonNode> written = new ArrayList<>();
    for (JsonNode object : client.list("/api/objects?")) {
      String id = object.path("id").asText();
      String text = client.text(Client.pathOfObject(id) + "/text");
      // Turned into YAML, it would be saved again as a new version.
      Optional<JsonNode> asJson = DefinitionText.asJson(text);
      Path file = folder.resolve(id + (asJson.isPresent() ? ".json" : ".yaml"));
      texts.put(
          file,
          asJson.isPresent()
              ? Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(asJson.get()) + "\n"
              : text);
      written.add(
          Json.object()
              .put("kind", object.path("kind").asText())
              .put("id", id)
              .put("file", file.toString()));
    }
    requireNothingLost(texts);
    Files.createDirectories(folder);
    for (Map.Entry<Path, String> text : texts.entrySet()) {
      Files.writeString(text.getKey(), text.getValue());
      if (isDefinition(twinOf(text.getKey()))) {
        Files.delete(twinOf(text.getKey()));
      }
    }
    DefinitionFolder.definitionsIn(folder, false).stream()
        .filter(file -> !texts.containsKey(file))
        .forEach(
            file ->
                System.err.println(
                    file + " is not of this export. Delete it, or apply would save it too."));
    return print(
        written.iterator(),
        item -> Screen.cells(item, item::fieldNames),
        "There are no definitions.");
  }

  private void requireNothingLost(Map<Path, String> texts) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new DroverException(ErrorCode.INVALID_REQUEST, folder + " is a file. Name a folder.");
    }
    List<String> differing = new ArrayList<>();
    for (Map.Entry<Path, String> text : texts.entrySet()) {
      Path file = text.getKey();
      if (Files.exists(file)
          && !Arrays.equals(Files.readAllBytes(file), text.getValue().getBytes(UTF_8))) {
        differing.add(file.toString());
      }
      if (isDefinition(twinOf(file))) {
        differing.add(twinOf(file).toString());
      }
    }
    if (!differing.isEmpty() && !force) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "Nothing was written, since these files would be replaced: %s. Add --force, or name another folder."
              .formatted(String.join(", ", differing)));
    }
  }

  /** Where an earlier export has the same object in the other notation. */
  private static Path twinOf(Path file) {
    String name = file.getFileName().toString();
    return file.resolveSibling(
        FilenameUtils.getBaseName(name) + (name.endsWith(".json") ? ".yaml" : ".json"));
  }

  /** A task's input may be named like its table. */
  private static boolean isDefinition(Path file) {
    return Files.isRegularFile(file) && !DefinitionFolder.isData(file);
  }
}
