package dev.drover.http.lists;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.editor.rows.RowSearch;
import dev.drover.http.download.ListDownloads;
import dev.drover.http.request.Query;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.Page;
import dev.drover.repository.Rows;
import dev.drover.settings.Limits;
import dev.drover.settings.Settings;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The rows of tables and dictionaries. */
@Path("/api/objects/{id}")
public class RowResource {
  /** A page of rows. The total is there if it was asked for. */
  @Schema
  public record RowPage(
      List<Map<String, @Nullable Object>> items,
      @Nullable String next,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long total) {}

  /** The parameters that pick rows, and their order. */
  public record RowQuery(
      @RestQuery @Nullable String asOf,
      @RestQuery @Nullable String parent,
      @RestQuery @Nullable String orphans,
      @RestQuery List<String> key,
      @RestQuery @Nullable String where,
      @RestQuery @Nullable String sort) {}

  private final ObjectStore store;
  private final ListDownloads downloads;
  private final Limits limits;

  RowResource(ObjectStore store, ListDownloads downloads, Settings settings) {
    this.store = store;
    this.downloads = downloads;
    this.limits = settings.limit();
  }

  @GET
  @Path("rows")
  @Operation(
      summary = "The rows of a table or dictionary: paged, or whole as csv, xlsx, json or html")
  @APIResponse(
      responseCode = "200",
      description = "OK",
      content = {
        @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(ref = "RowPage")),
        @Content(mediaType = "*/*")
      })
  public Response rows(
      @RestPath String id,
      @BeanParam RowQuery query,
      @RestQuery @Nullable String count,
      @RestQuery @Nullable String format,
      @RestQuery @Nullable String after,
      @RestQuery @Nullable String limit,
      UriInfo uri)
      throws IOException {
    // An empty parameter arrives as null.
    String parent =
        query.parent == null && uri.getQueryParameters().containsKey("parent") ? "" : query.parent;
    RowSearch search =
        new RowSearch(
            Rows.scan(
                store.catalog().resolve(id),
                query.asOf,
                parent,
                Query.flag("orphans", query.orphans),
                query.key),
            query.where,
            query.sort,
            limits);
    if (format != null) {
      return downloads.of(format, id, scratch -> search.export(id, scratch));
    }
    Page<Map<String, @Nullable Object>> page = search.page(after, Query.limit(limit));
    return Response.ok(
            new RowPage(
                page.items(), page.next(), Query.flag("count", count) ? search.count() : null),
            MediaType.APPLICATION_JSON)
        .build();
  }
}
