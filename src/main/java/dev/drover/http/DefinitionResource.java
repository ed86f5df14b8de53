package dev.drover.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.DefinitionText;
import dev.drover.http.access.Callers;
import dev.drover.http.check.ProblemView;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Page;
import dev.drover.run.Runs;
import dev.drover.run.queue.RunRequest;
import dev.drover.run.queue.RunView;
import dev.drover.settings.Settings;
import dev.drover.task.Definitions;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.server.multipart.MultipartFormDataInput;
import org.jspecify.annotations.Nullable;

/** Definitions that are not saved yet. */
@Path("/api/definitions")
@Blocking
public class DefinitionResource {
  private static final int MOST_AT_FULL_SIZE = 8;

  /** The problems of one definition, what could not be checked, and the objects that it uses. */
  public record Checked(
      String id, List<ProblemView> problems, List<String> unchecked, List<String> uses) {}

  /** The part of a form that has the definitions. No parameter can have this name. */
  private static final String DEFINITIONS_PART = "drover.definitions";

  private final Definitions definitions;
  private final Runs runs;
  private final int mostBytes;

  DefinitionResource(Definitions definitions, Runs runs, Settings settings) {
    this.runs = runs;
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
    List<Definitions.Verdict> verdicts = definitions.checkAll(given);
    return new Page<>(
        IntStream.range(0, given.size())
            .mapToObj(
                position ->
                    new Checked(
                        given.get(position).path("id").asText(),
                        ProblemView.of(verdicts.get(position).problems()),
                        verdicts.get(position).unchecked(),
                        verdicts.get(position).uses().stream().sorted().toList()))
            .toList(),
        null);
  }

  @PUT
  @Operation(summary = "Save a JSON list of definitions' texts: all of them in order, or none")
  public void apply(@Context RoutingContext request, InputStream body) throws IOException {
    definitions.saveAll(texts(DefinitionText.read(body, mostBytes)), Callers.nameOf(request));
  }

  @POST
  @Path("{task}/dry-runs")
  @Consumes(MediaType.MULTIPART_FORM_DATA)
  @Operation(
      summary =
          "Start a dry run with definitions that are not saved, from a form with their texts and a"
              + " part for each parameter")
  public Uni<RestResponse<RunView>> dryRun(
      @RestPath String task,
      @RestQuery("wait") @Nullable String seconds,
      @Context RoutingContext request,
      MultipartFormDataInput parts)
      throws IOException {
    ParameterForm form = ParameterForm.read(parts, mostBytes);
    List<JsonNode> unsaved =
        definitions.requireValid(texts(requireNonNullElse(form.take(DEFINITIONS_PART), "")));
    RunRequest run =
        new RunRequest(
            task,
            form.parameters(),
            form.uploads(),
            true,
            form.takeExtent(),
            "http",
            Callers.nameOf(request),
            null);
    return Accepted.after(() -> runs.startDry(run, unsaved), seconds, runs);
  }

  private static List<String> texts(String json) {
    return DefinitionText.asJson(json)
        .filter(list -> list.isArray() && list.valueStream().allMatch(JsonNode::isTextual))
        .map(list -> list.valueStream().map(JsonNode::asText).toList())
        .orElseThrow(
            () ->
                new DroverException(
                    ErrorCode.INVALID_REQUEST,
                    "Expected a JSON list with the text of each definition."));
  }
}
