package dev.drover.http.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Json;
import dev.drover.run.state.TaskStates;
import dev.drover.settings.Settings;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;

/** How far a task's incremental providers have read. */
@Path("/api/tasks/{id}/state")
@Blocking
public class StateResource {
  private final TaskStates states;
  private final int mostBytes;

  StateResource(TaskStates states, Settings settings) {
    this.states = states;
    this.mostBytes = settings.limit().definitionBytes();
  }

  @GET
  @Operation(
      summary = "By step, the position of an incremental provider, or the files that it has loaded")
  public JsonNode get(@RestPath String id) {
    return states.get(id);
  }

  @PUT
  @Operation(summary = "Set the positions of the steps that are given, from {step: value}")
  public JsonNode put(@RestPath String id, InputStream body) throws IOException {
    states.set(
        id,
        DefinitionText.asJson(DefinitionText.read(body, mostBytes))
            .orElseGet(Json.MAPPER::nullNode));
    return states.get(id);
  }

  @DELETE
  @Operation(summary = "Forget all positions, so that the next run reads everything")
  public void delete(@RestPath String id) {
    states.forget(id);
  }
}
