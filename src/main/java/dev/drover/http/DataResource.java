package dev.drover.http;

import dev.drover.http.request.Query;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.record.row.Key;
import dev.drover.repository.Content;
import dev.drover.repository.DataObject;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.Page;
import dev.drover.repository.Precondition;
import dev.drover.repository.Rows;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.ScratchSpace;
import dev.drover.sql.TableScan;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** What objects hold: rows, or a document's bytes. */
@Path("/api/objects/{id}")
public class DataResource {
  private final ObjectStore store;
  private final ScratchSpace scratchSpace;

  DataResource(ObjectStore store, ScratchSpace scratchSpace) {
    this.store = store;
    this.scratchSpace = scratchSpace;
  }

  @GET
  @Path("rows")
  @Operation(summary = "The rows of a table or dictionary, by key, then period start")
  public Page<Map<String, @Nullable Object>> rows(
      @RestPath String id,
      @RestQuery @Nullable String asOf,
      @RestQuery @Nullable String parent,
      @RestQuery List<String> key,
      @RestQuery @Nullable String after,
      @RestQuery @Nullable String limit,
      UriInfo uri) {
    // An empty parameter arrives as null.
    TableScan scan =
        Rows.scan(
            resolve(id),
            asOf,
            parent == null && uri.getQueryParameters().containsKey("parent") ? "" : parent,
            key);
    List<String> ids = scan.table().fields().ids();
    Key place = Page.place(after, scan.placeTypes());
    int size = Query.limit(limit);
    Page.Builder<Map<String, @Nullable Object>> page = new Page.Builder<>(size);
    return scan.table()
        .database()
        .transact(
            session -> {
              scan.page(
                  session,
                  place,
                  size + 1,
                  row ->
                      page.add(
                          Rows.named(ids, row.values()), row.place(), Values.weight(row.values())));
              return page.build();
            });
  }

  @GET
  @Path("content")
  @Operation(summary = "A document's bytes")
  public Response content(@RestPath String id) throws IOException {
    DataObject.Document document = document(id);
    return Downloads.of(
            scratchSpace,
            scratch -> {
              java.nio.file.Path file = scratch.newFile();
              if (!document.content().copyTo(file)) {
                throw new DroverException(
                    ErrorCode.NOT_FOUND, "No bytes are stored for " + document.id() + " yet.");
              }
              return file;
            })
        .header("Content-Disposition", Downloads.attachment(document.fileName()))
        .build();
  }

  @PUT
  @Path("content")
  @Operation(summary = "Replace a document's bytes")
  public void putContent(
      @RestPath String id,
      @HeaderParam("If-None-Match") @Nullable String ifNoneMatch,
      InputStream body)
      throws IOException {
    DataObject.Document document = document(id);
    try (Scratch scratch = scratchSpace.open()) {
      // A slow caller must not hold a transaction open.
      java.nio.file.Path file = scratch.newFile();
      Files.copy(body, file);
      Content content = document.content();
      document
          .database()
          .transact(
              session -> {
                if (!content.lock(session)) {
                  throw new DroverException(
                      ErrorCode.NOT_FOUND, id + " has been deleted meanwhile.");
                }
                new Precondition(null, ifNoneMatch).requireOfBytes(id, content.exists());
                content.replaceWith(session, file);
                return true;
              });
    }
  }

  private DataObject.Document document(String id) {
    if (resolve(id) instanceof DataObject.Document document) {
      return document;
    }
    throw new DroverException(ErrorCode.INVALID_REQUEST, id + " is no document. Ask for its rows.");
  }

  private DataObject resolve(String id) {
    return store.catalog().resolve(id);
  }
}
