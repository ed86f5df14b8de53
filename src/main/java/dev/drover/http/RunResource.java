package dev.drover.http;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Binder;
import dev.drover.repository.Page;
import dev.drover.run.ChangeEntry;
import dev.drover.run.ErrorExport;
import dev.drover.run.RunLists;
import dev.drover.run.RunView;
import dev.drover.run.Runs;
import dev.drover.scratch.ScratchSpace;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Runs, with their errors and changes. */
@Path("/api/runs")
public class RunResource {
  private final Runs runs;
  private final RunLists lists;
  private final ScratchSpace scratchSpace;

  RunResource(Runs runs, RunLists lists, ScratchSpace scratchSpace) {
    this.runs = runs;
    this.lists = lists;
    this.scratchSpace = scratchSpace;
  }

  @GET
  @Operation(summary = "List runs, newest first")
  public Page<RunView> list(
      @RestQuery @Nullable String task,
      @RestQuery @Nullable String after,
      @RestQuery @Nullable String limit) {
    return runs.list(requireNonNullElse(task, ""), after, Query.limit(limit));
  }

  @GET
  @Path("{id}")
  @Operation(summary = "A run; with wait, once it has ended or the seconds are up")
  public RunView get(@RestPath String id, @RestQuery("wait") @Nullable String seconds)
      throws InterruptedException {
    return runs.await(id, Query.patience(seconds));
  }

  @GET
  @Path("{id}/errors")
  @Operation(summary = "A run's error list: paged, or whole as csv, xlsx, json or html")
  public Response errors(
      @RestPath String id,
      @RestQuery @Nullable String format,
      @RestQuery @Nullable String after,
      @RestQuery @Nullable String limit)
      throws IOException {
    if (format == null) {
      return Response.ok(lists.errors(id, after, Query.limit(limit)), MediaType.APPLICATION_JSON)
          .build();
    }
    ErrorExport export = ErrorExport.of(format);
    return Downloads.of(scratchSpace, scratch -> lists.exportErrors(id, export, scratch))
        .type(export.mediaType())
        .header(
            "Content-Disposition",
            export == ErrorExport.HTML
                ? "inline"
                : Downloads.attachment("errors-" + id + "." + Binder.spell(export)))
        .build();
  }

  @GET
  @Path("{id}/changes")
  @Operation(summary = "The changes that a run made to rows")
  public Page<ChangeEntry> changes(
      @RestPath String id, @RestQuery @Nullable String after, @RestQuery @Nullable String limit) {
    return lists.changes(id, after, Query.limit(limit));
  }

  @POST
  @Path("{id}/cancel")
  @Operation(summary = "Stop a run. Its committed transactions stay")
  public Response cancel(@RestPath String id, @RestQuery("wait") @Nullable String seconds)
      throws InterruptedException {
    return Accepted.after(() -> runs.cancel(id), seconds, runs);
  }

  @POST
  @Path("{id}/resume")
  @Operation(summary = "Carry a failed or cancelled run on, under the same id")
  public Response resume(@RestPath String id, @RestQuery("wait") @Nullable String seconds)
      throws InterruptedException {
    return Accepted.after(() -> runs.resume(id), seconds, runs);
  }
}
