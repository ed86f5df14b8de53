package dev.drover.provider;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Place;
import dev.drover.definition.Selector;
import dev.drover.formula.Formula;
import dev.drover.formula.Syntax;
import dev.drover.plan.PlannedStep;
import dev.drover.plan.Planning;
import dev.drover.plan.Replay;
import dev.drover.plan.Shape;
import dev.drover.plan.StepDraft;
import dev.drover.plan.link.FieldLinks;
import dev.drover.plan.link.FieldList;
import dev.drover.plan.link.UpstreamScope;
import dev.drover.provider.incremental.Increment;
import dev.drover.provider.incremental.Incremental;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.repository.Content;
import dev.drover.step.Workspace;
import dev.drover.step.source.ColumnRequest;
import dev.drover.step.source.Provider;
import dev.drover.step.source.RecordSource;
import dev.drover.step.source.ReplaySource;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The planning that all providers share: their fields, their condition, and a replay. */
public final class ProviderPlanner {
  public final Planning planning;
  public final String id;
  public final Place place;
  public final @Nullable FieldList list;
  public final @Nullable String where;
  public final ColumnRequest request;

  /** Null unless this provider gives skipped records in place of its input. */
  public final @Nullable Replay replay;

  public ProviderPlanner(
      Planning planning,
      String id,
      @Nullable List<FieldDefinition> fields,
      @Nullable String where,
      Place place) {
    this.planning = planning;
    this.id = id;
    this.place = place;
    this.list = fields == null ? null : FieldList.declared(fields, place.key("fields"), true);
    this.where = where;
    this.replay = planning.replayAt(id);
    Map<String, Selector> declared = new LinkedHashMap<>();
    List<Field> named = new ArrayList<>();
    for (int position = 0; fields != null && list != null && position < fields.size(); position++) {
      FieldDefinition field = fields.get(position);
      String fieldId = list.fields().get(position).id();
      if (field.formula() == null || field.column() != null) {
        declared.put(fieldId, requireNonNullElse(field.column(), Selector.named(fieldId)));
        if (field.column() == null && field.name() != null) {
          named.add(list.fields().get(position));
        }
      }
    }
    Set<String> wanted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Shape.Wanted column : planning.wantedOf(id)) {
      boolean hasName = !column.name().equalsIgnoreCase(column.id());
      if (hasName && list == null) {
        named.add(Field.of(column.id(), FieldType.UNTYPED).renamed(column.id(), column.name()));
      }
      if (!hasName || !Identifiers.isByPosition(column.id())) {
        wanted.add(column.id());
      }
    }
    this.request =
        new ColumnRequest(
            list == null ? null : declared,
            wanted,
            planning.forRun(),
            named,
            planning.compiler().cellsAskedFor());
  }

  public StepDraft withHeader(
      List<String> nulls, BiFunction<ColumnRequest, Workspace, RecordSource> opener) {
    Workspace workspace = planning.workspace();
    if (workspace == null) {
      Fields declared =
          new Fields(
              request.declared() == null
                  ? List.of()
                  : request.declared().keySet().stream()
                      .map(column -> Field.of(column, FieldType.UNTYPED))
                      .toList());
      return draft(
          new Shape(declared, planning.wantedOf(id)::add, () -> false),
          where,
          unused -> {
            throw new IllegalStateException("The header has not been read");
          });
    }
    RecordSource source =
        planning
            .inputs()
            .open(
                id,
                () ->
                    replay == null
                        ? opener.apply(request, workspace)
                        : new ReplaySource(
                            replayedColumns(replay),
                            replay.records(id),
                            Set.copyOf(nulls),
                            replay.fingerprint()));
    if (replay == null) {
      noteColumns(source);
    }
    return draft(new Shape(source.columns(), null, () -> false), where, unused -> source);
  }

  /** With their headers, by which they may be linked. Errors keep only identifiers. */
  private Fields replayedColumns(Replay skipped) {
    Map<String, String> headers = planning.inputs().earlier().columns().get(id);
    Map<String, FieldType> types = planning.inputs().earlier().types().getOrDefault(id, Map.of());
    return headers == null
        ? ReplaySource.columnsOf(skipped.records(id), request)
        : new Fields(
            headers.entrySet().stream()
                .map(
                    column ->
                        Field.of(
                                column.getKey(),
                                types.getOrDefault(column.getKey(), FieldType.UNTYPED))
                            .renamed(column.getKey(), column.getValue()))
                .toList());
  }

  private void noteColumns(RecordSource source) {
    Map<String, String> before = planning.inputs().earlier().columns().getOrDefault(id, Map.of());
    Map<String, String> now = new LinkedHashMap<>();
    for (Field column : source.columns()) {
      now.put(column.id(), column.name());
      if (column.type() != FieldType.UNTYPED) {
        planning
            .inputs()
            .now()
            .types()
            .computeIfAbsent(id, step -> new TreeMap<>())
            .put(column.id(), column.type());
      }
      String header = before.get(column.id());
      if (header != null
          && !header.equals(column.name())
          && source.headers().texts().contains(header)
          && request.asksByPosition(column.id())) {
        place.problem(
            ErrorCode.COLUMN_NOT_FOUND,
            "%s was the column %s when this task last ran well, and is now %s. Declare it under fields, with its header as the column.%s"
                .formatted(
                    column.id(),
                    Values.quote(header),
                    Values.quote(column.name()),
                    planning.describeHeaders()));
      }
    }
    planning.inputs().now().columns().put(id, now);
  }

  /** Where the copy of its source is kept for a resume. Null in a dry run, which starts again. */
  public @Nullable Content keptWithRun(Workspace workspace) {
    return planning.isDry()
        ? null
        : Content.ofSnapshot(workspace.repository(), planning.parameters().runId(), id);
  }

  /**
   * Takes where the source is, and the parameters that choose its records besides those of {@code
   * where}.
   */
  public Increment increment(
      Incremental incremental, String address, List<String> parameters, Workspace workspace) {
    Set<String> used = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    used.addAll(parameters);
    for (Syntax part :
        where == null ? List.<Syntax>of() : planning.compiler().parse(where).parts()) {
      if (part instanceof Syntax.ParameterName parameter) {
        used.add(parameter.id());
      }
    }
    return new Increment(
        id,
        incremental,
        List.of(
            address,
            used.stream().map(name -> Values.text(planning.parameters().valueOf(name))).toList()),
        (LocalDateTime)
            requireNonNull(
                planning.running().evaluate("Now()", Field.of("now", FieldType.DATETIME), place)),
        workspace);
  }

  public StepDraft draft(
      Shape columns, @Nullable String condition, Function<Workspace, RecordSource> source) {
    FieldLinks fieldLinks =
        list == null ? null : FieldLinks.ofProvider(planning, columns, list, place.key("fields"));
    Shape output = fieldLinks == null ? columns : fieldLinks.shape();
    Formula keeps =
        condition == null
            ? null
            : planning.compileCondition(
                condition, new UpstreamScope(output, "O1"), place.key("where"));
    return new StepDraft(
        List.of(),
        List.of(output),
        workspace ->
            new PlannedStep.Provide(
                new Provider(
                    planning
                        .inputs()
                        .toRead(id, () -> source.apply(workspace), workspace.scratch()),
                    fieldLinks == null ? null : fieldLinks.link(id),
                    keeps,
                    where != null)));
  }
}
