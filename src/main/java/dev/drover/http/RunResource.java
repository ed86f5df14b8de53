package dev.drover.http;

import dev.drover.format.NamedFile;
import dev.drover.http.access.Callers;
import dev.drover.http.check.StepWarning;
import dev.drover.http.request.Query;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Page;
import dev.drover.run.Runs;
import dev.drover.run.UndoAndReplayStarter;
import dev.drover.run.queue.Lineage;
import dev.drover.run.queue.RunFilter;
import dev.drover.run.queue.RunStatus;
import dev.drover.run.queue.RunView;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.ScratchSpace;
import dev.drover.settings.Settings;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.server.multipart.MultipartFormDataInput;
import org.jspecify.annotations.Nullable;

/** Runs, and what can be done with one. */
@Path("/api/runs")
@Blocking
public class RunResource {

  private final Runs runs;

  private final Lineage lineage;

  private final int mostBytes;
  private final ScratchSpace scratchSpace;

  RunResource(Runs runs, Lineage lineage, ScratchSpace scratchSpace, Settings settings) {

    this.lineage = lineage;

    this.mostBytes = settings.limit().definitionBytes();
    this.runs = runs;

    this.scratchSpace = scratchSpace;
  }

  @GET
  @Operation(summary = "List runs, newest first")
  public Page<RunView> list(
      @RestQuery @Nullable String task,
      @RestQuery @Nullable String parent,
      @RestQuery @Nullable String status,
      @RestQuery @Nullable String since,
      @RestQuery @Nullable String until,
      @RestQuery @Nullable String after,
      @RestQuery @Nullable String limit) {
    return runs.list(
        new RunFilter(
            task,
            parent,
            Query.choice("status", status, RunStatus.class),
            Query.moment("since", since),
            Query.moment("until", until)),
        after,
        Query.limit(limit));
  }

  @GET
  @Path("{id}")
  @Operation(summary = "A run; with wait, once it has ended or the seconds are up")
  public Uni<RunView> get(@RestPath String id, @RestQuery("wait") @Nullable String seconds) {
    Duration backoff = Query.backoff(seconds);
    return runs.await(runs.get(id), backoff);
  }

  @GET
  @Path("{id}/sequel")
  @Operation(summary = "The undo and the latest replay that have come since a run")
  public Lineage.Sequel sequel(@RestPath String id) {
    return lineage.sequelOf(id);
  }

  @GET
  @Path("{id}/warnings")
  @Operation(summary = "A run's warnings, each with its step, in one page")
  public Page<StepWarning> warnings(@RestPath String id) {
    return new Page<>(StepWarning.of(runs.get(id).warnings()), null);
  }

  @POST
  @Path("{id}/cancel")
  @Operation(summary = "Stop a run. Its committed transactions stay")
  public Uni<RestResponse<RunView>> cancel(
      @RestPath String id, @RestQuery("wait") @Nullable String seconds) {
    return Accepted.after(() -> runs.cancel(id), seconds, runs);
  }

  @POST
  @Path("{id}/resume")
  @Operation(summary = "Resume a failed or cancelled run, under the same id")
  public Uni<RestResponse<RunView>> resume(
      @RestPath String id, @RestQuery("wait") @Nullable String seconds) {
    return Accepted.after(() -> runs.resume(id), seconds, runs);
  }

  @POST
  @Path("{id}/undo")
  @Operation(summary = "Put back what a run changed, as a run of its own")
  public Uni<RestResponse<RunView>> undo(
      @RestPath String id, @Context RoutingContext request, InputStream body) throws IOException {
    try (Scratch scratch = scratchSpace.open()) {
      UndoAndReplayStarter.Request undo =
          followUp(id, ReplayBody.read(body, mostBytes, scratch), List.of(), request);
      if (undo.dryRun() || undo.force() || undo.corrections().iterator().hasNext()) {
        throw new DroverException(
            ErrorCode.INVALID_REQUEST,
            "An undo has no dry run, no force and no corrections. The run's changes show what it"
                + " would take back.");
      }
      return Accepted.after(() -> runs.undo(undo), request.request().getParam("wait"), runs);
    }
  }

  @POST
  @Path("{id}/replay")
  @Operation(
      summary =
          "Load the records that a run skipped, from {corrections} or from a form with the"
              + " corrected error list")
  public Uni<RestResponse<RunView>> replay(
      @RestPath String id, @Context RoutingContext request, InputStream body) throws IOException {
    try (Scratch scratch = scratchSpace.open()) {
      return replayed(
          followUp(id, ReplayBody.read(body, mostBytes, scratch), List.of(), request), request);
    }
  }

  @POST
  @Path("{id}/replay")
  @Consumes(MediaType.MULTIPART_FORM_DATA)
  public Uni<RestResponse<RunView>> replayWithFile(
      @RestPath String id, @Context RoutingContext request, MultipartFormDataInput form) {
    List<NamedFile> files = new ArrayList<>();
    Map<String, Boolean> flags = new HashMap<>(Map.of("dryRun", false, "force", false));
    form.getValues()
        .forEach(
            (name, parts) ->
                parts.forEach(
                    part -> {
                      if (part.getFileName() != null) {
                        files.add(
                            new NamedFile(
                                part.getFileItem().getFile(),
                                FilenameUtils.getName(part.getFileName().replace('\0', ' '))));
                      } else if (flags.containsKey(name) && !part.isFileItem()) {
                        flags.put(name, Query.flag(name, part.getValue()));
                      } else {
                        throw new DroverException(
                            ErrorCode.INVALID_REQUEST,
                            "Each part of the form is a file of corrections, or dryRun or force.");
                      }
                    }));
    ReplayBody body =
        new ReplayBody(
            List.of(),
            new ReplayBody.Flags(
                flags.getOrDefault("dryRun", false), flags.getOrDefault("force", false)));
    return replayed(followUp(id, body, files, request), request);
  }

  private Uni<RestResponse<RunView>> replayed(
      UndoAndReplayStarter.Request replay, RoutingContext request) {
    return Accepted.after(() -> runs.replay(replay), request.request().getParam("wait"), runs);
  }

  private static UndoAndReplayStarter.Request followUp(
      String id, ReplayBody body, List<NamedFile> files, RoutingContext request) {
    boolean dryRun =
        body.flags().dryRun() || Query.flag("dryRun", request.request().getParam("dryRun"));
    String key = request.request().getHeader("Idempotency-Key");
    return new UndoAndReplayStarter.Request(
        id,
        body.corrections(),
        files,
        dryRun,
        body.flags().force() || Query.flag("force", request.request().getParam("force")),
        Callers.nameOf(request),
        key == null ? null : request.normalizedPath() + "/" + dryRun + "/" + key);
  }
}
