package dev.drover.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.DefinitionText;
import dev.drover.http.access.Callers;
import dev.drover.http.request.Query;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Key;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.Page;
import dev.drover.repository.Precondition;
import dev.drover.repository.StoredObject;
import dev.drover.settings.Settings;
import dev.drover.task.Definitions;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The definitions in the repository. */
@Path("/api/objects")
@Produces(MediaType.APPLICATION_JSON)
public class ObjectResource {
  private static final String YAML = "application/yaml";

  /** An object in a list. */
  public record Summary(
      String kind,
      String id,
      @Nullable String name,
      @Nullable String folder,
      long version,
      Instant savedAt) {}

  private final ObjectStore store;
  private final Definitions definitions;
  private final int mostBytes;

  ObjectResource(ObjectStore store, Definitions definitions, Settings settings) {
    this.store = store;
    this.definitions = definitions;
    this.mostBytes = settings.limit().definitionBytes();
  }

  @GET
  @Operation(summary = "List the objects, by identifier")
  public Page<Summary> list(
      @RestQuery @Nullable String kind,
      @RestQuery @Nullable String after,
      @RestQuery @Nullable String limit) {
    String last = Page.nameAfter(after);
    Page.Builder<Summary> page = new Page.Builder<>(Query.limit(limit));
    for (StoredObject object :
        Iterators.<StoredObject>fetching(
            seen ->
                store.listAfter(
                    requireNonNullElse(kind, ""),
                    seen.map(object -> object.foldedId).orElse(last)))) {
      JsonNode definition = object.definition();
      if (!page.add(
          new Summary(
              object.kind,
              object.id,
              definition.path("name").asText(null),
              definition.path("folder").asText(null),
              object.version,
              object.savedAt.toInstant(ZoneOffset.UTC)),
          Key.of(object.foldedId),
          0)) {
        break;
      }
    }
    return page.build();
  }

  @GET
  @Path("{id}")
  @Operation(summary = "A definition as it was saved: the latest, or an earlier version")
  public Response get(@RestPath String id, @RestQuery @Nullable String version) {
    return version == null
        ? reply(200, store.get(id))
        : Response.ok(store.definitionAt(id, Query.number("version", version, 1, 999_999_999)))
            .build();
  }

  @GET
  @Path("{id}/text")
  @Produces({YAML, MediaType.APPLICATION_JSON})
  @Operation(summary = "A definition's YAML with its comments, or JSON if it was saved as that")
  public Response text(@RestPath String id) {
    StoredObject object = store.get(id);
    return Response.ok(requireNonNullElse(object.yaml, object.source))
        .type((object.yaml == null ? MediaType.APPLICATION_JSON : YAML) + ";charset=UTF-8")
        .header("ETag", object.entityTag())
        .build();
  }

  @PUT
  @Path("{id}")
  @Operation(summary = "Create or redefine an object, from JSON or YAML")
  @APIResponse(
      responseCode = "200",
      description = "Redefined",
      content = @Content(schema = @Schema(ref = "JsonValue")))
  @APIResponse(
      responseCode = "201",
      description = "Created",
      content = @Content(schema = @Schema(ref = "JsonValue")))
  public Response put(
      @RestPath String id,
      @HeaderParam("If-Match") @Nullable String ifMatch,
      @HeaderParam("If-None-Match") @Nullable String ifNoneMatch,
      @Context RoutingContext request,
      InputStream body)
      throws IOException {
    ObjectStore.Saved saved =
        definitions.save(
            id,
            DefinitionText.read(body, mostBytes),
            Callers.nameOf(request),
            new Precondition(ifMatch, ifNoneMatch));
    return reply(saved.created() ? 201 : 200, saved.object());
  }

  @DELETE
  @Path("{id}")
  @Operation(
      summary =
          "Delete an object that nothing uses, and the rows or bytes that Drover keeps for it")
  public void delete(@RestPath String id, @HeaderParam("If-Match") @Nullable String ifMatch) {
    store.delete(id, new Precondition(ifMatch, null));
  }

  private static Response reply(int status, StoredObject object) {
    return Response.status(status).entity(object.source).header("ETag", object.entityTag()).build();
  }
}
