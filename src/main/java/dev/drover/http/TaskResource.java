package dev.drover.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Default;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Json;
import dev.drover.definition.RequestText;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.run.RunRequest;
import dev.drover.run.Runs;
import dev.drover.settings.Settings;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.server.multipart.FormValue;
import org.jboss.resteasy.reactive.server.multipart.MultipartFormDataInput;
import org.jspecify.annotations.Nullable;

/** Starts runs. */
@Path("/api/tasks/{id}/runs")
public class TaskResource {
  /** The JSON that starts a run. */
  public record StartBody(@Default("{}") JsonNode parameters, @Default("false") boolean dryRun) {}

  private final Runs runs;
  private final int mostBytes;

  TaskResource(Runs runs, Settings settings) {
    this.runs = runs;
    this.mostBytes = settings.limit().definitionBytes();
  }

  @POST
  @Operation(
      summary = "Start a run, from {parameters} or from a form with a part for each parameter")
  public Response start(
      @RestPath String id,
      @RestQuery("wait") @Nullable String seconds,
      @RestQuery @Nullable String dryRun,
      @HeaderParam("Idempotency-Key") @Nullable String key,
      RoutingContext request,
      InputStream body)
      throws IOException, InterruptedException {
    StartBody start =
        RequestText.bind(
            DefinitionText.read(body, mostBytes),
            StartBody.class,
            "{\"parameters\": {\"id\": value}}, or nothing");
    return started(
        new RunRequest(
            id,
            start.parameters(),
            Map.of(),
            start.dryRun() || Query.flag("dryRun", dryRun),
            "http",
            Callers.nameOf(request),
            requestKey(id, key)),
        seconds);
  }

  @POST
  @Consumes(MediaType.MULTIPART_FORM_DATA)
  public Response startWithFiles(
      @RestPath String id,
      @RestQuery("wait") @Nullable String seconds,
      @RestQuery @Nullable String dryRun,
      @HeaderParam("Idempotency-Key") @Nullable String key,
      RoutingContext request,
      MultipartFormDataInput form)
      throws IOException, InterruptedException {
    ObjectNode parameters = Json.object();
    Map<String, java.nio.file.Path> uploads = new HashMap<>();
    for (Map.Entry<String, Collection<FormValue>> named : form.getValues().entrySet()) {
      if (named.getValue().size() != 1) {
        throw new DroverException(
            ErrorCode.INVALID_PARAMETER,
            "The form has several parts named " + Values.quote(named.getKey()) + ". Send one.");
      }
      FormValue part = named.getValue().iterator().next();
      if (part.getFileName() != null) {
        uploads.put(named.getKey(), part.getFileItem().getFile());
        parameters.put(named.getKey(), part.getFileName().replaceFirst("(?s).*[/\\\\]", ""));
      } else {
        parameters.put(named.getKey(), part.isFileItem() ? textOf(part) : part.getValue());
      }
    }
    boolean isDry =
        Query.flag(
            "dryRun",
            Optional.ofNullable(parameters.remove("dryRun")).map(JsonNode::asText).orElse(null));
    return started(
        new RunRequest(
            id,
            parameters,
            uploads,
            isDry || Query.flag("dryRun", dryRun),
            "http",
            Callers.nameOf(request),
            requestKey(id, key)),
        seconds);
  }

  private String textOf(FormValue part) throws IOException {
    try (InputStream bytes = part.getFileItem().getInputStream()) {
      return DefinitionText.read(bytes, mostBytes);
    }
  }

  private static @Nullable String requestKey(String task, @Nullable String key) {
    return key == null ? null : "http/" + Identifiers.fold(task) + "/" + key;
  }

  private Response started(RunRequest request, @Nullable String seconds)
      throws InterruptedException {
    return Accepted.after(() -> runs.start(request), seconds, runs);
  }
}
