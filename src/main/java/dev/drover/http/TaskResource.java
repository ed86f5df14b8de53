package dev.drover.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Default;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Inline;
import dev.drover.definition.RequestText;
import dev.drover.http.access.Callers;
import dev.drover.http.request.Query;
import dev.drover.record.Identifiers;
import dev.drover.run.Runs;
import dev.drover.run.queue.RunRequest;
import dev.drover.run.queue.RunView;
import dev.drover.settings.Settings;
import dev.drover.step.Extent;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.server.multipart.MultipartFormDataInput;
import org.jspecify.annotations.Nullable;

/** Starts runs. */
@Path("/api/tasks/{id}/runs")
@Blocking
public class TaskResource {
  /** The JSON that starts a run. */
  public record StartBody(
      @Default("{}") JsonNode parameters,
      @Default("false") boolean dryRun,
      @Nullable String as,
      @Inline Extent extent) {}

  private final Runs runs;
  private final int mostBytes;

  TaskResource(Runs runs, Settings settings) {
    this.runs = runs;
    this.mostBytes = settings.limit().definitionBytes();
  }

  @POST
  @Operation(
      summary =
          "Start a run, from {parameters}, from {as} for those of an earlier run, or from a form"
              + " with a part for each parameter")
  public Uni<RestResponse<RunView>> start(
      @RestPath String id,
      @RestQuery("wait") @Nullable String seconds,
      @RestQuery @Nullable String dryRun,
      @HeaderParam("Idempotency-Key") @Nullable String key,
      @Context RoutingContext request,
      InputStream body)
      throws IOException {
    StartBody start =
        RequestText.bind(
            DefinitionText.read(body, mostBytes),
            StartBody.class,
            "{\"parameters\": {\"id\": value}}, or nothing");
    RunRequest wish =
        new RunRequest(
            id,
            start.parameters(),
            Map.of(),
            start.dryRun() || Query.flag("dryRun", dryRun),
            start.extent(),
            "http",
            Callers.nameOf(request),
            requestKey(id, key));
    String as = start.as();
    return as == null
        ? started(wish, seconds)
        : Accepted.after(() -> runs.startAs(wish, as), seconds, runs);
  }

  @POST
  @Consumes(MediaType.MULTIPART_FORM_DATA)
  public Uni<RestResponse<RunView>> startWithFiles(
      @RestPath String id,
      @RestQuery("wait") @Nullable String seconds,
      @RestQuery @Nullable String dryRun,
      @HeaderParam("Idempotency-Key") @Nullable String key,
      @Context RoutingContext request,
      MultipartFormDataInput form)
      throws IOException {
    ParameterForm given = ParameterForm.read(form, mostBytes);
    boolean isDry = Query.flag("dryRun", given.take("dryRun"));

    return started(
        new RunRequest(
            id,
            given.parameters(),
            given.uploads(),
            isDry || Query.flag("dryRun", dryRun),
            given.takeExtent(),
            "http",
            Callers.nameOf(request),
            requestKey(id, key)),
        seconds);
  }

  private static @Nullable String requestKey(String task, @Nullable String key) {
    return key == null ? null : "http/" + Identifiers.fold(task) + "/" + key;
  }

  private Uni<RestResponse<RunView>> started(RunRequest request, @Nullable String seconds) {
    return Accepted.after(() -> runs.start(request), seconds, runs);
  }
}
