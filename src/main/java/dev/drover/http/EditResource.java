package dev.drover.http;

import dev.drover.definition.DefinitionText;
import dev.drover.definition.RequestText;
import dev.drover.http.access.Callers;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.run.EditStarter;
import dev.drover.run.Runs;
import dev.drover.run.queue.RunView;
import dev.drover.settings.Settings;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Changes rows by hand. */
@Path("/api/objects/{id}/edits")
@Blocking
public class EditResource {
  private final Runs runs;
  private final int mostBytes;

  EditResource(Runs runs, Settings settings) {
    this.runs = runs;
    this.mostBytes = settings.limit().definitionBytes();
  }

  @POST
  @Operation(
      summary = "Start a run that applies {put, delete}: all of it or none, and open to undo")
  public Uni<RestResponse<RunView>> edit(
      @RestPath String id,
      @RestQuery("wait") @Nullable String seconds,
      @HeaderParam("Idempotency-Key") @Nullable String key,
      @Context RoutingContext request,
      InputStream body)
      throws IOException {
    if (request.request().getParam("dryRun") != null) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST, "An edit has no dry run. It can be undone.");
    }
    EditStarter.Edits edits =
        RequestText.bind(
            DefinitionText.read(body, mostBytes),
            EditStarter.Edits.class,
            "{\"put\": [row], \"delete\": [key]}");
    return Accepted.after(
        () ->
            runs.edit(
                id,
                edits,
                Callers.nameOf(request),
                key == null ? null : "edit/" + Identifiers.fold(id) + "/" + key),
        seconds,
        runs);
  }
}
