package dev.drover.editor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.InvalidDefinition;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.definition.Problem;
import dev.drover.plan.ChainSources;
import dev.drover.plan.LinkRecord;
import dev.drover.plan.ParameterDefinition;
import dev.drover.plan.Parameters;
import dev.drover.plan.PlannedStep;
import dev.drover.plan.Planning;
import dev.drover.plan.Sampler;
import dev.drover.plan.Shape;
import dev.drover.plan.StepDefinition;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepPorts;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fields;
import dev.drover.repository.ObjectKind;
import dev.drover.step.Workspace;
import dev.drover.task.ChainDraft;
import dev.drover.task.Definitions;
import dev.drover.task.StepPlanner;
import dev.drover.task.TaskDefinition;
import dev.drover.task.TaskGraph;
import dev.drover.task.TaskPlanner;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A task that is being edited. It is planned as far as its problems and its files allow. */
public final class UnsavedTask {
  /** The steps that lead to one output, its own step last. */
  public record Branch(List<PlannedStep> steps, int output, Fields fields) {}

  private final Place root = Place.root();
  private final Planning firstPass;
  private final StepPlanner planner;
  private final TaskDefinition task;
  private final Workspace workspace;
  private final JsonNode source;
  private final JsonNode parameters;

  /** The workspace is a dry run's, so that no step made in it can write. */
  public UnsavedTask(
      JsonNode source, JsonNode parameters, TaskPlanner.Surroundings around, Workspace workspace) {
    this.workspace = workspace;
    this.source = source;
    this.parameters = parameters;
    this.task = TaskPlanner.read(source, around.limits(), root);
    if (!task.heading().kind().equals(ObjectKind.TASK.label())) {
      root.key("kind").problem("Expected task.");
    }
    Definitions.checkHeading(source, root);
    TaskPlanner checked =
        new TaskPlanner(
            task,
            around,
            Parameters.checked(task.parameters(), root.key("parameters")).withKnown(parameters),
            LocalDateTime.now(ZoneOffset.UTC),
            root);
    this.firstPass = checked.planning();
    this.planner = checked.steps();
  }

  /** Reads the headers of the files that are there. It calls no user code. */
  public Outline outline() {
    Map<Integer, StepDraft> drafts = new TreeMap<>();
    for (List<Integer> chain : planner.graph().chains()) {
      ChainSources inputs = new ChainSources(LinkRecord.empty());
      ChainDraft drafted =
          new ChainDraft(planner, chain, this::draftAsFarAsPossible, firstPass, workspace, inputs);
      chain.forEach(position -> drafts.put(position, drafted.draftOf(position)));
      TypeProposals.refine(chain.stream().map(task.steps()::get).toList(), inputs);
    }
    Map<String, Outline.StepPorts> ports = new LinkedHashMap<>();
    drafts.forEach(
        (position, draft) -> {
          StepDefinition step = task.steps().get(position);
          ports.putIfAbsent(
              step.id(),
              new Outline.StepPorts(
                  byPort(
                      step.ports(root).inputs().stream().map(StepPorts.Input::port).toList(),
                      draft.inputs()),
                  byPort(step.ports(root).outputNames(), draft.outputs())));
        });
    return new Outline(root.problems(), workspace.warnings().list(), ports);
  }

  private StepDraft draftAsFarAsPossible(
      int position, Map<Integer, StepDraft> drafts, Planning pass) {
    StepDefinition step = task.steps().get(position);
    boolean staysShut =
        step.behaviour().reads().isExternal()
            || (step.ports(root).inputs().isEmpty() && !problemsOf(Set.of(position)).isEmpty());
    try {
      return planner.draft(position, drafts, staysShut ? pass.withoutWorkspace() : pass, Set.of());
    } catch (DroverException e) {
      workspace.warnings().add(step.id(), e.getMessage());
      return planner.draft(position, drafts, pass.withoutWorkspace(), Set.of());
    }
  }

  private static Map<String, List<Outline.PortField>> byPort(
      List<String> ports, List<Shape> shapes) {
    Map<String, List<Outline.PortField>> fields = new LinkedHashMap<>();
    for (int port = 0; port < ports.size(); port++) {
      fields.put(
          ports.get(port),
          port < shapes.size() ? Outline.PortField.of(shapes.get(port).fields()) : List.of());
    }
    return fields;
  }

  /**
   * Takes {@code step} or {@code step.PORT}. The whole chain settles the types, as in a run, but
   * only the problems of the steps on the way refuse it.
   */
  public Branch branchTo(String output, Sampler sampler) {
    Place query = Place.root();
    TaskGraph.Port port = planner.graph().find(output, query.key("step")).orElse(null);
    if (port == null) {
      throw new InvalidDefinition(
          ErrorCode.INVALID_REQUEST,
          Stream.concat(query.problems().stream(), root.problems().stream()).toList());
    }
    Set<Integer> branch = planner.graph().upTo(port.step());
    refuseProblemsOf(branch);
    requireParametersOf(branch);
    ChainDraft drafted =
        new ChainDraft(
            planner,
            planner.graph().chains().stream()
                .filter(chain -> chain.contains(port.step()))
                .findFirst()
                .orElseThrow(),
            (position, drafts, pass) -> {
              if (!branch.contains(position)) {
                return draftAsFarAsPossible(position, drafts, pass);
              }
              StepDraft draft =
                  planner.draft(
                      position,
                      drafts,
                      pass.running(),
                      position == port.step() ? Set.of(port.output()) : Set.of());
              refuseProblemsOf(branch);
              return draft;
            },
            firstPass,
            workspace,
            new ChainSources(LinkRecord.empty()));
    return new Branch(
        drafted.finish(branch, sampler),
        port.output(),
        drafted.draftOf(port.step()).outputs().get(port.output()).fields());
  }

  /** Without its value, a condition would quietly leave no records. */
  private void requireParametersOf(Set<Integer> positions) {
    String steps =
        positions.stream()
            .map(position -> source.path("steps").path(position).toString())
            .collect(Collectors.joining());
    List<ParameterDefinition> used =
        task.parameters().stream()
            .filter(
                parameter ->
                    Pattern.compile(
                            "(?i)(\\$\\{?|(?<![:\"]):)" + Pattern.quote(parameter.id()) + "\\b")
                        .matcher(steps)
                        .find())
            .toList();
    ObjectNode given = Json.object();
    parameters.forEachEntry(
        (id, value) -> {
          if (used.stream().anyMatch(parameter -> parameter.id().equalsIgnoreCase(id))) {
            given.set(id, value);
          }
        });
    Parameters.of(used, "", given, Map.of());
  }

  private void refuseProblemsOf(Set<Integer> positions) {
    List<Problem> problems = problemsOf(positions);
    if (!problems.isEmpty()) {
      throw new InvalidDefinition(ErrorCode.INVALID_DEFINITION, problems);
    }
  }

  private List<Problem> problemsOf(Set<Integer> positions) {
    List<String> paths =
        positions.stream().map(position -> planner.place().index(position).path()).toList();
    return root.problems().stream()
        .filter(problem -> paths.stream().anyMatch(problem.path()::startsWith))
        .toList();
  }
}
