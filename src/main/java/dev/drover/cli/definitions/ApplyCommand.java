package dev.drover.cli.definitions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.cli.client.Client;
import dev.drover.cli.client.Exit;
import dev.drover.cli.client.Screen;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover apply}. */
@Command(
    name = "apply",
    description = "Save definitions: all of them, or none if any has a problem.",
    footer = {
      "%nFor example:",
      "  drover apply definitions --prune --dry-run --server https://drover.example"
    })
public final class ApplyCommand extends DefinitionsCommand {
  @Option(
      names = "--dry-run",
      description = "Print what would be created, changed and removed, and save nothing.")
  boolean dryRun;

  @Option(
      names = "--prune",
      description =
          "Remove the tasks, events, shortcuts and connections that the folder lacks. Data is never"
              + " removed.")
  boolean prune;

  @Override
  protected @Nullable Path prepare() throws IOException {
    super.prepare();
    Optional<String> passedOver = passedOver();
    if (prune && (passedOver.isPresent() || !Files.isDirectory(path))) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "--prune needs a whole folder, or it would remove what the other files define. "
              + passedOver.orElse("Name the folder."));
    }
    List<Path> lost = prune ? DefinitionFolder.lostIn(path, recursive) : List.of();
    if (!lost.isEmpty()) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "--prune would remove what %s should define: it is empty, leads nowhere or has no key kind. Mend it, or delete it."
              .formatted(lost.get(0)));
    }
    passedOver.ifPresent(System.err::println);
    return null;
  }

  @Override
  protected int talk(Client client) {
    return dryRun ? review(client) : save(client);
  }

  private int save(Client client) {
    List<JsonNode> checked = files().apply(client);
    print(
        files().definitions().iterator(),
        definition -> Screen.cells(definition, List.of("kind", "id")),
        "");
    if (prune) {
      Pruning pruning = new Pruning(client, checked);
      PrintStream out = json ? System.err : System.out;
      for (JsonNode object : pruning.removed()) {
        client.delete(Client.pathOfObject(object.path("id").asText()));
        out.println(
            "Removed the %s %s."
                .formatted(object.path("kind").asText(), object.path("id").asText()));
      }
      pruning.notes().forEach(System.err::println);
    }
    return Exit.SUCCEEDED;
  }

  private int review(Client client) {
    List<JsonNode> checked = files().check(client);
    DefinitionFiles.requireValid(checked);
    Review review = new Review(client);
    files().found().forEach(review::compare);
    if (prune) {
      Pruning pruning = new Pruning(client, checked);
      pruning.removed().forEach(review::remove);
      pruning.notes().forEach(System.err::println);
    }
    if (json) {
      return print(
          review.changes().stream().<JsonNode>map(Json.MAPPER::valueToTree).iterator(),
          unused -> Map.of(),
          "");
    }
    review.print();
    return Exit.SUCCEEDED;
  }
}
