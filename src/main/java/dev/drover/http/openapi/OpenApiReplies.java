package dev.drover.http.openapi;

import static java.util.stream.Collectors.toSet;
import static org.eclipse.microprofile.openapi.OASFactory.createAPIResponse;
import static org.eclipse.microprofile.openapi.OASFactory.createContent;
import static org.eclipse.microprofile.openapi.OASFactory.createMediaType;
import static org.eclipse.microprofile.openapi.OASFactory.createSchema;

import dev.drover.http.FileResource;
import dev.drover.http.ProblemReply;
import dev.drover.run.changes.ChangeEntry;
import dev.drover.run.errors.ErrorEntry;
import dev.drover.run.event.RaisedEvent;
import dev.drover.run.queue.RunView;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Set;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.responses.APIResponses;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.IndexView;
import org.jboss.jandex.RecordComponentInfo;

/** Makes {@code /q/openapi} exact about replies, since the console's types are made from it. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public final class OpenApiReplies implements OASFilter {
  /** Items of pages that no method's return type shows. Their routes refer to them by name. */
  private static final List<Class<?>> PAGED =
      List.of(ChangeEntry.class, ErrorEntry.class, FileResource.Listed.class, RaisedEvent.class);

  private final List<ClassInfo> records;

  public OpenApiReplies(IndexView index) {
    records =
        index.getKnownClasses().stream()
            .filter(type -> type.isRecord() && type.name().toString().startsWith("dev.drover."))
            .toList();
  }

  @Override
  public void filterOpenAPI(OpenAPI api) {
    PAGED.stream()
        .map(Class::getSimpleName)
        .forEach(item -> api.getComponents().addSchema("Page" + item, pageOf(item)));
    RecordSchemas schemas = new RecordSchemas();
    api.getComponents()
        .getSchemas()
        .forEach(
            (name, schema) -> {
              // One that says what it requires was written out in openapi.yaml.
              if (schema.getProperties() != null && schema.getRequired() == null) {
                schemas.complete(schema, recordOf(name, schema.getProperties().keySet()));
              }
            });
    api.getPaths()
        .getPathItems()
        .forEach(
            (path, item) -> {
              if (path.startsWith("/api/")) {
                item.getOperations().forEach(OpenApiReplies::addReplies);
              }
            });
  }

  /** The scanner names a schema after its class, followed by any type arguments. */
  private Class<?> recordOf(String name, Set<String> keys) {
    // The index may list a class twice.
    List<String> found =
        records.stream()
            .filter(
                type ->
                    type.typeParameters().isEmpty()
                        ? name.equals(type.simpleName())
                        : name.startsWith(type.simpleName()))
            .filter(
                type ->
                    keys.equals(
                        type.recordComponents().stream()
                            .map(RecordComponentInfo::name)
                            .collect(toSet())))
            .map(type -> type.name().toString())
            .distinct()
            .toList();
    if (found.size() != 1) {
      throw new IllegalStateException(
          "The schema %s with the keys %s fits the records %s. Make each reply a record with a name of its own."
              .formatted(name, keys, found));
    }
    try {
      return Class.forName(found.get(0), false, getClass().getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Schema pageOf(String item) {
    return createSchema()
        .addType(SchemaType.OBJECT)
        .addProperty(
            "items", createSchema().addType(SchemaType.ARRAY).items(RecordSchemas.reference(item)))
        .addProperty("next", createSchema().addType(SchemaType.STRING));
  }

  private static void addReplies(PathItem.HttpMethod method, Operation operation) {
    APIResponses replies = operation.getResponses();
    // The scanner's own 400 has no body.
    replies.removeAPIResponse("400");
    replies.setDefaultValue(reply("A refusal", ProblemReply.MEDIA_TYPE, ProblemReply.class));
    if (method == PathItem.HttpMethod.POST && givesRun(replies)) {
      replies.addAPIResponse(
          "202",
          reply(
              "The run has not ended, or the caller did not wait",
              MediaType.APPLICATION_JSON,
              RunView.class));
    }
  }

  private static boolean givesRun(APIResponses replies) {
    String run = RecordSchemas.reference(RunView.class.getSimpleName()).getRef();
    APIResponse ok = replies.getAPIResponse("200");
    return ok != null
        && ok.getContent() != null
        && ok.getContent().getMediaTypes().values().stream()
            .anyMatch(body -> body.getSchema() != null && run.equals(body.getSchema().getRef()));
  }

  private static APIResponse reply(String description, String mediaType, Class<?> body) {
    return createAPIResponse()
        .description(description)
        .content(
            createContent()
                .addMediaType(
                    mediaType,
                    createMediaType().schema(RecordSchemas.reference(body.getSimpleName()))));
  }
}
