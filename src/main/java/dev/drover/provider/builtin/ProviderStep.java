package dev.drover.provider.builtin;

import static java.util.Objects.requireNonNull;

import dev.drover.definition.Default;
import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.format.FormatReader;
import dev.drover.format.NamedFile;
import dev.drover.format.archive.Archives;
import dev.drover.format.registry.FormatOptions;
import dev.drover.format.registry.ReadKeys;
import dev.drover.plan.Endpoint;
import dev.drover.plan.Planning;
import dev.drover.plan.Shape;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepContext;
import dev.drover.plan.StepDefinition;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepPorts;
import dev.drover.plan.StepType;
import dev.drover.provider.ProviderPlanner;
import dev.drover.provider.file.FileSource;
import dev.drover.provider.incremental.Incremental;
import dev.drover.provider.incremental.NewFiles;
import dev.drover.provider.query.QueryPlanner;
import dev.drover.provider.table.TableProviderPlanner;
import dev.drover.repository.Content;
import dev.drover.repository.DataObject;
import dev.drover.step.Workspace;
import dev.drover.store.DocumentStore;
import dev.drover.store.FileStore;
import dev.drover.store.FolderStore;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an object, a file or the result of a query. */
public record ProviderStep(
    @Inline Common common,
    @Nullable String output,
    @Nullable String object,
    @Nullable String file,
    @Nullable String entry,
    @Default("false") boolean newFilesOnly,
    @Nullable String connection,
    @Nullable String query,
    @Nullable Incremental incremental,
    @Nullable List<FieldDefinition> fields,
    @Nullable String where,
    @Nullable String asOf,
    @Inline ReadKeys formats)
    implements StepDefinition {
  public static final StepType TYPE =
      new StepType("provider", StepType.Role.PROVIDER, ProviderStep.class);

  @Override
  public StepPorts ports(Place place) {
    return StepPorts.ofProvider(output, place);
  }

  @Override
  public List<String> conditions() {
    return Stream.of(query, where, asOf).filter(Objects::nonNull).toList();
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofProvider(
        connection == null ? Endpoint.of(object, file) : Endpoint.ofSql(connection),
        where != null,
        incremental != null
            ? incremental.increments()
            : newFilesOnly ? StepBehaviour.Increments.DISJOINT : StepBehaviour.Increments.NONE);
  }

  @Override
  public StepDraft plan(StepContext context) {
    Planning planning = context.planning();
    Place place = context.place();

    FormatOptions<FormatReader> given =
        planning.fillOptions(formats.given(), FormatReader::check, place);
    Optional.ofNullable(entry)
        .ifPresent(pattern -> planning.parameters().checkTemplate(pattern, place.key("entry")));
    Optional.ofNullable(incremental).ifPresent(options -> options.check(place.key("incremental")));
    Planning.refuseKeys(
        Map.of("newFilesOnly", newFilesOnly && file == null),
        "This is for a provider with file.",
        place);
    if (query != null || connection != null) {
      given.refuseAll(place);
      return planQuery(new ProviderPlanner(planning, id(), fields, where, place));
    }
    Planning.hasObjectOrFile(object, file, place);
    Optional.ofNullable(file).ifPresent(path -> planning.checkPath(path, place.key("file")));
    DataObject source = object == null ? null : planning.resolve(object, place.key("object"));
    if (asOf != null
        && (file != null
            || (source != null
                && !(source instanceof DataObject.Rows rows && rows.table().period() != null)))) {
      place.key("asOf").problem("This is for a dictionary with a period.");
    }
    ProviderPlanner planner = new ProviderPlanner(planning, id(), fields, where, place);
    if (source instanceof DataObject.Rows rows) {
      given.refuseAll(place);
      Planning.refuseKeys(Map.of("entry", entry != null), "This is for .zip files only.", place);
      return new TableProviderPlanner(planner).plan(rows, asOf, incremental);
    }
    Planning.refuseKeys(
        Map.of("incremental", incremental != null && (file != null || source != null)),
        "This is for a table or a query. For files, there is newFilesOnly.",
        place);
    DataObject.Document document = (DataObject.Document) source;
    FormatOptions<FormatReader> options =
        given.orFormat(document == null ? null : document.format());
    return planner.withHeader(
        options.byKey().values().stream()
            .flatMap(reader -> reader.common().values().nulls().stream())
            .toList(),
        (request, workspace) -> {
          List<NamedFile> matches = files(planning, document, workspace);
          List<NamedFile> files =
              matches.isEmpty()
                  ? matches
                  : new Archives(workspace.formats())
                      .unpack(matches, entry == null ? "*" : planning.parameters().fill(entry));
          files.stream()
              .findFirst()
              .flatMap(first -> options.misplacedFor(first.name()))
              .ifPresent(warning -> planning.warn(id(), warning));
          FileSource opened = new FileSource(id(), files, options::forFile, request, workspace);
          matches.forEach(NamedFile::requireUnchanged);
          return opened;
        });
  }

  private StepDraft planQuery(ProviderPlanner planner) {
    Planning.refuseKeys(
        Map.of(
            "object",
            object != null,
            "file",
            file != null,
            "entry",
            entry != null,
            "asOf",
            asOf != null),
        "A provider with connection reads its query. Remove this.",
        planner.place);
    if (connection == null || query == null) {
      planner
          .place
          .key(query == null ? "query" : "connection")
          .problem("Give both connection and query.");
      return StepDraft.incomplete(Shape.UNKNOWN);
    }
    return new QueryPlanner(planner, connection, query, incremental).plan();
  }

  private List<NamedFile> files(
      Planning planning, DataObject.@Nullable Document document, Workspace workspace) {
    formats
        .given()
        .filled(
            text -> {
              planning.parameters().requireValuesFor(text);
              return text;
            });
    Optional.ofNullable(file).ifPresent(planning.parameters()::requireValuesFor);
    String name =
        document == null ? planning.parameters().fill(requireNonNull(file)) : document.fileName();
    Optional<Content> content =
        document == null
            ? planning.parameters().upload(requireNonNull(file))
            : Optional.of(document.content());
    FileStore store =
        content.isEmpty() ? new FolderStore() : new DocumentStore(content.get(), null);
    return newFilesOnly
        ? new NewFiles(id(), workspace).among(() -> store.match(name, workspace))
        : store.match(name, workspace);
  }
}
