package dev.drover.cli.definitions;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.cli.client.Client;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code drover init --from --to}. */
final class SchemaInit {
  private static final String FILE = "copy_all.yaml";

  @Option(
      names = "--from",
      required = true,
      paramLabel = "CONNECTION",
      description = "Copy the tables of this connection, in place of loading a file.")
  String from;

  @Option(
      names = "--to",
      required = true,
      paramLabel = "CONNECTION",
      description = "The connection to copy them to.")
  String to;

  @Option(
      names = "--tables",
      paramLabel = "NAMES",
      description = "Only these tables, such as 'order*,customer'.")
  @Nullable String tables;

  static Path fileIn(@Nullable Path folder) {
    return folder == null ? Path.of(FILE) : folder.resolve(FILE);
  }

  /** Writes the definitions, and gives the service's answer. */
  ObjectNode write(Client client, Path file) throws IOException {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    ObjectNode proposal =
        (ObjectNode)
            client.post(
                "/api/tasks/copy" + Client.query("from", from, "to", to, "tables", tables),
                Json.MAPPER.createArrayNode().addAll(connectionsIn(folder)));
    Files.createDirectories(folder);
    Files.writeString(file, proposal.path("yaml").asText(), StandardOpenOption.CREATE_NEW);
    return proposal.put("file", file.toString());
  }

  /** A run of the folder would save them, so they count in place of the saved ones. */
  private List<JsonNode> connectionsIn(Path folder) throws IOException {
    try {
      return new DefinitionFiles(folder, false)
          .definitions().stream()
              .filter(definition -> definition.path("kind").asText().equals("connection"))
              .filter(
                  connection ->
                      Stream.of(from, to)
                          .anyMatch(connection.path("id").asText()::equalsIgnoreCase))
              .toList();
    } catch (DroverException noDefinitions) {
      return List.of();
    }
  }
}
