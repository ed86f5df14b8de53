package dev.drover.http;

import dev.drover.http.download.Downloads;
import dev.drover.http.request.Query;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.record.row.Key;
import dev.drover.repository.FilesFolder;
import dev.drover.repository.Page;
import dev.drover.repository.Precondition;
import dev.drover.sql.Database;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Instant;
import org.apache.commons.io.FilenameUtils;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The files folder. */
@Path("/api/files")
public class FileResource {
  /** A file or folder in a list. */
  @Schema
  public record Listed(String name, String path, boolean folder, long size, Instant modified) {}

  private final FilesFolder files;
  private final Database repository;

  FileResource(FilesFolder files, Database repository) {
    this.repository = repository;
    this.files = files;
  }

  @GET
  @Operation(summary = "List the files folder")
  @APIResponse(
      responseCode = "200",
      description = "OK",
      content =
          @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(ref = "PageListed")))
  public Response root(@RestQuery @Nullable String after, @RestQuery @Nullable String limit)
      throws IOException {
    return get("", after, limit);
  }

  @GET
  @Path("{path: .+}")
  @Operation(summary = "A file's bytes, or the list of a folder")
  @APIResponse(
      responseCode = "200",
      description = "OK",
      content = {
        @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(ref = "PageListed")),
        @Content(mediaType = "application/octet-stream")
      })
  public Response get(
      @RestPath String path, @RestQuery @Nullable String after, @RestQuery @Nullable String limit)
      throws IOException {
    java.nio.file.Path found = files.resolve(path);
    if (Files.isRegularFile(found)) {
      return Downloads.of(found)
          .header("Content-Disposition", Downloads.attachment(FilenameUtils.getName(path)))
          .build();
    } else if (!Files.isDirectory(found)) {
      throw new DroverException(
          ErrorCode.NOT_FOUND, "There is no file " + Values.quote(path) + " in the files folder.");
    }
    String last = Page.nameAfter(after);
    Page.Builder<Listed> page = new Page.Builder<>(Query.limit(limit));
    String folder = files.nameOf(path);
    for (String name : files.list(path)) {
      File entry = found.resolve(name).toFile();
      if (name.compareTo(last) > 0
          && !page.add(
              new Listed(
                  name,
                  folder.isEmpty() ? name : folder + "/" + name,
                  entry.isDirectory(),
                  entry.isDirectory() ? 0 : entry.length(),
                  Instant.ofEpochMilli(entry.lastModified())),
              Key.of(name),
              0)) {
        break;
      }
    }
    return Response.ok(page.build(), MediaType.APPLICATION_JSON).build();
  }

  @PUT
  @Path("{path: .+}")
  @Operation(summary = "Create or replace a file, which appears whole")
  @APIResponse(responseCode = "201", description = "Created")
  @APIResponse(responseCode = "204", description = "Replaced")
  public Response put(
      @RestPath String path,
      @HeaderParam("If-None-Match") @Nullable String ifNoneMatch,
      InputStream body) {
    boolean existed = Files.exists(files.writable(path));
    files.writeInTurn(
        path,
        body::transferTo,
        repository,
        () ->
            new Precondition(null, ifNoneMatch)
                .requireOfBytes(path, Files.exists(files.writable(path))));
    return Response.status(existed ? 204 : 201).build();
  }

  @DELETE
  @Path("{path: .+}")
  @Operation(summary = "Delete a file, or a folder that is empty")
  public void delete(@RestPath String path) {
    files.deleteInTurn(path, repository);
  }
}
