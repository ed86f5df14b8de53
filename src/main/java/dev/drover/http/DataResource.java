package dev.drover.http;

import dev.drover.http.download.Downloads;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Content;
import dev.drover.repository.DataObject;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.Precondition;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.ScratchSpace;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** A document's bytes. */
@Path("/api/objects/{id}")
public class DataResource {
  private final ObjectStore store;
  private final ScratchSpace scratchSpace;

  DataResource(ObjectStore store, ScratchSpace scratchSpace) {
    this.store = store;
    this.scratchSpace = scratchSpace;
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
