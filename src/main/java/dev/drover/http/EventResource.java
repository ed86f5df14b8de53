package dev.drover.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.http.access.Callers;
import dev.drover.http.request.Query;
import dev.drover.repository.Page;
import dev.drover.run.event.Events;
import dev.drover.run.event.RaisedEvent;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Events that have been raised. */
@Path("/api/events")
public class EventResource {
  private final Events events;

  EventResource(Events events) {
    this.events = events;
  }

  @GET
  @Operation(summary = "List raised events, newest first")
  @APIResponse(
      responseCode = "200",
      description = "OK",
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(ref = "PageRaisedEvent")))
  public Page<JsonNode> list(
      @RestQuery @Nullable String event,
      @RestQuery @Nullable String after,
      @RestQuery @Nullable String limit) {
    return events.list(requireNonNullElse(event, ""), after, Query.limit(limit));
  }

  @POST
  @Path("{id}")
  @ResponseStatus(202)
  @APIResponse(
      responseCode = "202",
      description = "Raised",
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = RaisedEvent.class)))
  @Operation(summary = "Raise an event, and queue the tasks that wait for it")
  public RaisedEvent raise(@RestPath String id, @Context RoutingContext request) {
    return events.raiseByHand(id, Callers.nameOf(request));
  }
}
