package dev.drover.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Binder;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.InvalidDefinition;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.editor.Outline;
import dev.drover.editor.Preview;
import dev.drover.editor.TaskPreviews;
import dev.drover.editor.copy.CopyProposal;
import dev.drover.editor.copy.SchemaCopy;
import dev.drover.editor.guess.Guess;
import dev.drover.editor.guess.GuessedFile;
import dev.drover.editor.guess.Proposal;
import dev.drover.format.NamedFile;
import dev.drover.format.excel.ExcelOptions;
import dev.drover.format.excel.SheetReader;
import dev.drover.format.registry.FileFormats;
import dev.drover.format.registry.ReadKeys;
import dev.drover.http.check.TaskCheck;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.ObjectStore;
import dev.drover.scratch.Scratch;
import dev.drover.step.Warnings;
import dev.drover.step.Workspace;
import dev.drover.step.Workspaces;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** What editors ask about a task that is not saved. */
@Path("/api/tasks")
public class EditorResource {
  private static final String PARAMETER = "p.";

  private final TaskPreviews previews;
  private final Workspaces workspaces;
  private final ObjectStore store;

  EditorResource(TaskPreviews previews, Workspaces workspaces, ObjectStore store) {
    this.store = store;
    this.previews = previews;
    this.workspaces = workspaces;
  }

  @POST
  @Path("check")
  @Operation(summary = "A task's problems, and the fields of each port")
  public TaskCheck check(UriInfo uri, InputStream body) throws IOException {
    String text = DefinitionText.read(body, workspaces.limits().definitionBytes());
    try {
      return TaskCheck.of(previews.check(DefinitionText.parse(text), parameters(uri)));
    } catch (InvalidDefinition e) {
      return TaskCheck.of(new Outline(e.problems(), List.of(), Map.of()));
    }
  }

  @POST
  @Path("preview")
  @Operation(summary = "The first 100 records of a step's output")
  public Preview.Shown preview(@RestQuery @Nullable String step, UriInfo uri, InputStream body)
      throws IOException {
    if (step == null) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST, "Name what to preview: ?step=id, or ?step=id.PORT.");
    }
    return previews.preview(
        DefinitionText.parse(DefinitionText.read(body, workspaces.limits().definitionBytes())),
        parameters(uri),
        step);
  }

  @POST
  @Path("guess")
  @Operation(
      summary = "A table and a task that load the file that is sent, or one of the files folder")
  public Proposal guess(
      @RestQuery @Nullable String name,
      @RestQuery("file") @Nullable String path,
      UriInfo uri,
      InputStream body)
      throws IOException {
    if (name == null && path == null) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST, "Give the file's name, such as ?name=sales.csv.");
    }
    ObjectNode given = Json.object();
    for (String option :
        List.of("encoding", "delimiter", "header", "sheet", "range", "records", "expand")) {
      Optional.ofNullable(uri.getQueryParameters().getFirst(option))
          .ifPresent(
              value ->
                  given.set(
                      option,
                      option.equals("header") && value.matches("\\d{1,7}(,\\d{1,7})++")
                          ? Json.MAPPER.valueToTree(
                              Stream.of(value.split(",")).map(Integer::valueOf).toList())
                          : DefinitionText.plainScalar(value)));
    }
    Workspace workspace = workspaces.open(new Warnings(), () -> {}, null);
    try (Scratch scratch = workspace.scratch()) {
      NamedFile file =
          path == null
              ? new NamedFile(scratch.newFile(), requireNonNull(name))
              : workspace.files().match(path, Map.of()).get(0);
      if (path == null) {
        Files.copy(body, file.path());
      }
      Place place = Place.root();
      FileFormats format =
          Binder.bind(
                  Json.object().put("format", uri.getQueryParameters().getFirst("format")),
                  ReadKeys.class,
                  place)
              .format();
      place.refuseIfProblems();
      return new Guess(GuessedFile.of(file, format, workspace.formats()), given, workspace).make();
    }
  }

  @GET
  @Path("sheets")
  @Operation(
      summary =
          "The sheets of a workbook in the files folder, or of the first that a pattern matches")
  public List<String> sheets(@RestQuery @Nullable String file) throws IOException {
    Workspace workspace = workspaces.open(new Warnings(), () -> {}, null);
    try (Scratch scratch = workspace.scratch()) {
      return new SheetReader(Binder.defaults(ExcelOptions.class), 1, workspace.limits(), scratch)
          .readOne(workspace.files().match(requireNonNullElse(file, ""), Map.of()).get(0))
          .worksheets();
    }
  }

  @POST
  @Path("copy")
  @Operation(
      summary =
          "The tables, tasks and workflow that copy one connection's tables to another. Connections"
              + " that are not saved may be sent as a list")
  public CopyProposal copy(
      @RestQuery @Nullable String from,
      @RestQuery @Nullable String to,
      @RestQuery @Nullable String tables,
      InputStream body)
      throws IOException {
    if (from == null || to == null) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST, "Name two connections, such as ?from=shop&to=warehouse.");
    }
    List<JsonNode> unsaved =
        DefinitionText.parseList(DefinitionText.read(body, workspaces.limits().definitionBytes()));
    return new SchemaCopy(store.catalog().with(unsaved), workspaces.limits(), from, to)
        .propose(tables);
  }

  private static JsonNode parameters(UriInfo uri) {
    ObjectNode given = Json.object();
    uri.getQueryParameters()
        .forEach(
            (name, values) -> {
              if (name.startsWith(PARAMETER)) {
                given.put(name.substring(PARAMETER.length()), values.get(0));
              }
            });
    return given;
  }
}
