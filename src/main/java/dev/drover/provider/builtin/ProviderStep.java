package dev.drover.provider.builtin;

import static java.util.Objects.requireNonNull;

import dev.drover.connection.ConnectionKind;
import dev.drover.definition.Default;
import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Inline;
import dev.drover.definition.Json;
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
import dev.drover.plan.request.Request;
import dev.drover.provider.ProviderPlanner;
import dev.drover.provider.file.FileSource;
import dev.drover.provider.incremental.Incremental;
import dev.drover.provider.incremental.NewFiles;
import dev.drover.provider.query.QueryPlanner;
import dev.drover.provider.rest.Paging;
import dev.drover.provider.rest.RestPlanner;
import dev.drover.provider.rest.WebFile;
import dev.drover.provider.table.TableProviderPlanner;
import dev.drover.record.Identifiers;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.repository.Content;
import dev.drover.repository.DataObject;
import dev.drover.step.Workspace;
import dev.drover.store.DocumentStore;
import dev.drover.store.FolderStore;
import dev.drover.store.KnownContent;
import dev.drover.store.RemoteStore;
import dev.drover.store.Settle;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an object, a file, the result of a query, or an HTTP server's replies. */
public record ProviderStep(
    @Inline Common common,
    @Nullable String output,
    @Nullable String object,
    @Nullable String file,
    @Nullable String entry,
    @Default("false") boolean newFilesOnly,
    @Nullable BigDecimal settle,
    @Nullable String connection,
    @Nullable String query,
    @Nullable Request request,
    @Nullable Paging paging,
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
    return Stream.of(query, request == null ? null : Json.write(request), where, asOf)
        .filter(Objects::nonNull)
        .toList();
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofProvider(
        connection == null
            ? Endpoint.of(object, file)
            : query == null ? Endpoint.ofServer(connection, file) : Endpoint.ofSql(connection),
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
    Planning.refuseKeys(
        Map.of("paging", paging != null && request == null),
        "This is for a provider with request.",
        place);
    Planning.refuseKeys(
        Map.of("settle", settle != null && (file == null || connection == null)),
        "This is for a provider with connection and file.",
        place);
    Settle.check(settle, place.key("settle"));
    if (query != null || request != null) {
      return planCall(planning, given, place);
    }
    Planning.hasObjectOrFile(object, file, place);
    ConnectionDefinition remote = checkFile(planning, place);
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
        "This is for a table, a query or a request. For files, there is newFilesOnly.",
        place);
    DataObject.Document document = (DataObject.Document) source;
    FormatOptions<FormatReader> options =
        given.orFormat(document == null ? null : document.format());
    return planner.withHeader(
        nullsOf(options),
        (columns, workspace) -> {
          List<NamedFile> matches = files(planner, document, remote, workspace);
          List<NamedFile> files =
              matches.isEmpty()
                  ? matches
                  : new Archives(workspace.formats())
                      .unpack(matches, entry == null ? "*" : planning.parameters().fill(entry));
          files.stream()
              .findFirst()
              .flatMap(first -> options.misplacedFor(first.name()))
              .ifPresent(warning -> planning.warn(id(), warning));
          FileSource opened = new FileSource(id(), files, options::forFile, columns, workspace);
          matches.forEach(NamedFile::requireUnchanged);
          return opened;
        });
  }

  private static List<String> nullsOf(FormatOptions<FormatReader> options) {
    return options.byKey().values().stream()
        .flatMap(reader -> reader.common().values().nulls().stream())
        .toList();
  }

  /** Gives the connection that the file is behind, if it is behind one. */
  private @Nullable ConnectionDefinition checkFile(Planning planning, Place place) {
    if (connection != null && file == null) {
      place.key("connection").problem("With connection, give query, request or file.");
    } else if (connection != null && file != null) {
      ConnectionDefinition remote =
          planning.connection(
              connection, place.key("connection"), ConnectionKind.FILES, ConnectionKind.WEB);
      planning.checkRemotePath(file, place.key("file"));
      if (remote != null && remote.is(ConnectionKind.WEB)) {
        WebFile.checkPath(file, place.key("file"));
      }
      return remote;
    } else if (file != null) {
      planning.checkPath(file, place.key("file"));
    }
    return null;
  }

  private StepDraft planCall(Planning planning, FormatOptions<FormatReader> given, Place place) {
    Planning.refuseKeys(
        Map.of(
            "object",
            object != null,
            "file",
            file != null,
            "entry",
            entry != null,
            "asOf",
            asOf != null,
            "request",
            request != null && query != null),
        "This provider reads its %s. Remove this.".formatted(query == null ? "request" : "query"),
        place);
    if (connection == null) {
      place.key("connection").problem("This key is required.");
      return StepDraft.incomplete(Shape.UNKNOWN);
    } else if (query != null) {
      given.refuseAll(place);
      return new QueryPlanner(
              new ProviderPlanner(planning, id(), fields, where, place),
              connection,
              query,
              incremental)
          .plan();
    }
    if (incremental != null) {
      planning
          .wantedOf(id())
          .add(
              new Shape.Wanted(
                  Identifiers.spelling(incremental.field()),
                  Identifiers.spelling(incremental.field())));
    }
    return new RestPlanner(
            new ProviderPlanner(planning, id(), fields, where, place),
            connection,
            requireNonNull(request),
            paging,
            incremental,
            given)
        .plan(nullsOf(given));
  }

  private List<NamedFile> files(
      ProviderPlanner planner,
      DataObject.@Nullable Document document,
      @Nullable ConnectionDefinition remote,
      Workspace workspace) {
    Planning planning = planner.planning;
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
    NewFiles newFiles = new NewFiles(id(), workspace);
    Supplier<List<NamedFile>> matches;
    if (content.isPresent()) {
      matches = () -> new DocumentStore(content.get(), null).match(name, workspace);
    } else if (remote == null) {
      matches = () -> new FolderStore().match(name, workspace);
    } else if (remote.is(ConnectionKind.WEB)) {
      matches = () -> List.of(new WebFile(planner, remote).fetch(name, workspace));
    } else {
      matches =
          () ->
              new RemoteStore(
                      remote, Settle.timeOf(settle), newFilesOnly ? newFiles : KnownContent.NONE)
                  .match(name, workspace);
    }
    return newFilesOnly ? newFiles.among(matches) : matches.get();
  }
}
