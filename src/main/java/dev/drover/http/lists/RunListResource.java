package dev.drover.http.lists;

import dev.drover.http.download.ListDownloads;
import dev.drover.http.request.Query;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.record.row.Change;
import dev.drover.repository.Page;
import dev.drover.run.changes.ChangeEntry;
import dev.drover.run.changes.ChangeExport;
import dev.drover.run.changes.ChangeFilter;
import dev.drover.run.changes.ChangeList;
import dev.drover.run.changes.DryRunChanges;
import dev.drover.run.errors.ErrorFilter;
import dev.drover.run.errors.ErrorLists;
import dev.drover.run.errors.ErrorSummary;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import org.apache.commons.lang3.EnumUtils;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** A run's errors and changes. */
@Path("/api/runs")
public class RunListResource {
  /** The parameters that pick entries of an error list. */
  public record ErrorQuery(
      @RestQuery @Nullable String code,
      @RestQuery @Nullable String field,
      @RestQuery @Nullable String source,
      @RestQuery @Nullable String step,
      @RestQuery @Nullable String search) {
    ErrorFilter filter() {
      ErrorCode known = EnumUtils.getEnumIgnoreCase(ErrorCode.class, code);
      if (code != null && known == null) {
        throw new DroverException(
            ErrorCode.INVALID_REQUEST,
            "There is no code %s.%s"
                .formatted(
                    Values.quote(code),
                    Identifiers.suggestion(code, EnumUtils.getEnumMap(ErrorCode.class).keySet())));
      }
      return new ErrorFilter(known, field, source, step, search);
    }
  }

  private static final int EXPORTED_AT_A_TIME = 10_000;

  private final ErrorLists lists;
  private final ChangeList changes;
  private final DryRunChanges dryRunChanges;
  private final ListDownloads downloads;

  RunListResource(
      ErrorLists lists, ChangeList changes, DryRunChanges dryRunChanges, ListDownloads downloads) {
    this.lists = lists;
    this.changes = changes;
    this.dryRunChanges = dryRunChanges;
    this.downloads = downloads;
  }

  @GET
  @Path("{id}/errors")
  @Operation(summary = "A run's error list: paged, or whole as csv, xlsx, json or html")
  @APIResponse(
      responseCode = "200",
      description = "OK",
      content = {
        @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(ref = "PageErrorEntry")),
        @Content(mediaType = "*/*")
      })
  public Response errors(
      @RestPath String id,
      @BeanParam ErrorQuery query,
      @RestQuery @Nullable String format,
      @RestQuery @Nullable String after,
      @RestQuery @Nullable String limit)
      throws IOException {
    return format == null
        ? Response.ok(
                lists.errors(id, query.filter(), after, Query.limit(limit)),
                MediaType.APPLICATION_JSON)
            .build()
        : downloads.of(format, "errors-" + id, scratch -> lists.listing(id, query.filter()));
  }

  @GET
  @Path("{id}/errors/summary")
  @Operation(
      summary =
          "How many errors a run has: in all, for the filter, and by code, field, source and step")
  public ErrorSummary summary(@RestPath String id, @BeanParam ErrorQuery query) {
    return lists.summary(id, query.filter());
  }

  @GET
  @Path("{id}/changes")
  @Operation(
      summary =
          "The changes that a run made to rows, or that a dry run would make: paged, or whole")
  @APIResponse(
      responseCode = "200",
      description = "OK",
      content = {
        @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(ref = "PageChangeEntry")),
        @Content(mediaType = "*/*")
      })
  public Response changes(
      @RestPath String id,
      @RestQuery @Nullable String change,
      @RestQuery @Nullable String search,
      @RestQuery @Nullable String format,
      @RestQuery @Nullable String after,
      @RestQuery @Nullable String limit)
      throws IOException {
    ChangeFilter filter =
        new ChangeFilter(Query.choice("change", change, Change.Kind.class), search);
    return format == null
        ? Response.ok(page(id, filter, after, Query.limit(limit)), MediaType.APPLICATION_JSON)
            .build()
        : downloads.of(
            format,
            "changes-" + id,
            scratch ->
                new ChangeExport(id, Page.all(next -> page(id, filter, next, EXPORTED_AT_A_TIME))));
  }

  private Page<ChangeEntry> page(
      String id, ChangeFilter filter, @Nullable String after, int limit) {
    return dryRunChanges
        .page(id, filter, after, limit)
        .orElseGet(() -> changes.page(id, filter, after, limit));
  }
}
