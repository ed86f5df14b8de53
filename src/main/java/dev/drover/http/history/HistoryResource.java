package dev.drover.http.history;

import dev.drover.http.request.Query;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.Page;
import dev.drover.repository.versions.Versions;
import dev.drover.run.changes.RowHistory;
import dev.drover.task.ObjectLineage;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Where an object's definitions and rows have come from. */
@Path("/api/objects")
@Produces(MediaType.APPLICATION_JSON)
public class HistoryResource {
  private final ObjectStore store;
  private final Versions versions;
  private final RowHistory history;

  HistoryResource(ObjectStore store, Versions versions, RowHistory history) {
    this.store = store;
    this.versions = versions;
    this.history = history;
  }

  @GET
  @Path("{id}/versions")
  @Operation(summary = "When each definition of an object was saved and by whom, newest first")
  public Page<Versions.Version> versions(
      @RestPath String id, @RestQuery @Nullable String after, @RestQuery @Nullable String limit) {
    return versions.of(id, after, Query.limit(limit));
  }

  @GET
  @Path("{id}/lineage")
  @Operation(summary = "The tasks that read and write an object, and the objects that use it")
  public ObjectLineage lineage(@RestPath String id) {
    return ObjectLineage.of(id, store);
  }

  @GET
  @Path("{id}/history")
  @Operation(summary = "One row's changes with the runs that made them, newest first")
  public Page<RowHistory.Entry> history(
      @RestPath String id,
      @RestQuery List<String> key,
      @RestQuery @Nullable String after,
      @RestQuery @Nullable String limit) {
    return history.page(id, key, after, Query.limit(limit));
  }
}
