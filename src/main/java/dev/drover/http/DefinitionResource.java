package dev.drover.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Problem;
import dev.drover.repository.Page;
import dev.drover.settings.Settings;
import dev.drover.task.Definitions;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Definitions that are not saved yet. */
@Path("/api/definitions")
public class DefinitionResource {
  private static final int MOST_AT_FULL_SIZE = 8;

  /** The problems of one definition. */
  public record Checked(String id, List<Problem> problems) {}

  private final Definitions definitions;
  private final int mostBytes;

  DefinitionResource(Definitions definitions, Settings settings) {
    this.definitions = definitions;
    this.mostBytes =
        (int)
            Math.min(
                Integer.MAX_VALUE - 8,
                (long) MOST_AT_FULL_SIZE * settings.limit().definitionBytes());
  }

  @POST
  @Path("check")
  @Operation(summary = "The problems of each definition in a list, were all of them saved together")
  public Page<Checked> check(InputStream body) throws IOException {
    List<JsonNode> given = DefinitionText.parseList(DefinitionText.read(body, mostBytes));
    List<List<Problem>> problems = definitions.checkAll(given);
    return new Page<>(
        IntStream.range(0, given.size())
            .mapToObj(
                position ->
                    new Checked(given.get(position).path("id").asText(), problems.get(position)))
            .toList(),
        null);
  }
}
