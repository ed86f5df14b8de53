package dev.drover.task;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Binder;
import dev.drover.definition.Place;
import dev.drover.formula.FormulaCompiler;
import dev.drover.formula.RunFacts;
import dev.drover.plan.ChainSources;
import dev.drover.plan.LinkRecord;
import dev.drover.plan.Parameters;
import dev.drover.plan.PlannedStep;
import dev.drover.plan.Planning;
import dev.drover.plan.Replay;
import dev.drover.plan.Sampler;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDefinition;
import dev.drover.plan.StepDraft;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Catalog;
import dev.drover.repository.FilesFolder;
import dev.drover.settings.Limits;
import dev.drover.spi.TaskHandler;
import dev.drover.step.UserCode;
import dev.drover.step.Workspace;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a task, and plans its chains one at a time. */
public final class TaskPlanner {
  /** What a task is checked against. */
  public record Surroundings(
      Catalog catalog, UserCode code, FilesFolder files, Limits limits, @Nullable Replay replay) {}

  /**
   * A chain that is ready to run.
   *
   * @param showsColumns false if a file had no header, so that the links say nothing
   * @param appenders by incremental provider, the consumers that must not get its records twice
   */
  public record ChainPlan(
      List<PlannedStep> steps,
      LinkRecord links,
      boolean showsColumns,
      Map<String, Set<String>> appenders) {}

  private final TaskDefinition task;
  private final Planning planning;
  private final Place root;
  private final TaskGraph graph;
  private final StepPlanner steps;
  private final StepLocations locations;
  private final List<List<Integer>> chains;
  private final IncrementalRules increments;

  public TaskPlanner(
      TaskDefinition task,
      Surroundings around,
      Parameters parameters,
      LocalDateTime start,
      Place root) {
    this(task, around, parameters, start, null, root);
  }

  /** For a run, takes which of its chains are done. */
  private TaskPlanner(
      TaskDefinition task,
      Surroundings around,
      Parameters parameters,
      LocalDateTime start,
      @Nullable Predicate<List<String>> isDone,
      Place root) {
    boolean forRun = isDone != null;
    this.task = task;
    this.root = root;
    this.graph = new TaskGraph(task.steps(), root.key("steps"));
    this.steps = new StepPlanner(task.steps(), graph, root.key("steps"));
    this.planning =
        new Planning(
            around.catalog(),
            around.code(),
            around.files(),
            parameters,
            new FormulaCompiler(
                parameters.formulas(),
                new RunFacts(parameters.runId(), start),
                around.limits().formulaDepth()),
            forRun,
            new Planning.Findings(
                around.replay() == null
                    ? Set.of()
                    : new ReplayPaths(task.steps(), graph).readAfresh()),
            around.replay(),
            null,
            new ChainSources(LinkRecord.empty()),
            List.of());

    this.locations = new StepLocations(around.catalog(), around.files(), parameters);
    if (task.handler() != null) {
      around
          .code()
          .problemWith(task.handler().className(), TaskHandler.class)
          .ifPresent(root.key("handler")::problem);
    }
    this.chains =
        graph.chains().stream().filter(chain -> !forRun || graph.isEnabled(chain)).toList();
    this.increments =
        new IncrementalRules(task.steps(), graph, planning.findings().writing(), root.key("steps"));
    boolean mayLackTables = false;
    for (List<Integer> chain : chains) {
      boolean isPast = isDone != null && isDone.test(idsOf(chain));
      draftChain(chain, mayLackTables || isPast);
      mayLackTables |=
          !isPast
              && chain.stream()
                  .anyMatch(position -> task.steps().get(position).behaviour().mayAlterTables());
      Set<String> written = checkTargetsDiffer(chain);
      chain.stream()
          .map(task.steps()::get)
          .filter(step -> locations.reads(step, written))
          .forEach(step -> planning.findings().overwritten().add(step.id()));
    }
    checkExportsSpareData();
    increments.check();
    if (!forRun) {
      TaskCalls.checkNoLoop(task, around.catalog(), root.key("steps"));
    }
    planning.checkEvent(task.onSuccess(), root.key("onSuccess"));
    planning.checkEvent(task.onPartial(), root.key("onPartial"));
    planning.checkEvent(task.onFailure(), root.key("onFailure"));
    for (int number = 0; !forRun && number < task.triggers().size(); number++) {
      task.triggers()
          .get(number)
          .check(task, planning, around.limits(), root.key("triggers").index(number));
    }
  }

  /** A table may be made by an earlier chain, or have been dropped since its own chain ran. */
  private void draftChain(List<Integer> chain, boolean mayLackTables) {
    Map<Integer, StepDraft> drafts = new HashMap<>();
    try {
      chain.forEach(position -> drafts.put(position, draft(position, drafts, planning)));
    } catch (DroverException e) {
      if (!mayLackTables || e.code() != ErrorCode.TABLE_NOT_FOUND) {
        throw e;
      }
    }
  }

  /**
   * Notes every problem that does not depend on a run, and gives the objects that the task uses.
   */
  static Set<String> check(JsonNode source, Surroundings around, Place place) {
    TaskDefinition task = read(source, around.limits(), place);
    return new TaskPlanner(
            task,
            around,
            Parameters.checked(task.parameters(), place.key("parameters")),
            LocalDate.EPOCH.atStartOfDay(),
            place)
        .task.objectsUsed();
  }

  public static TaskDefinition read(JsonNode source, Limits limits, Place place) {
    int most = limits.steps();
    if (source.path("steps").size() > most) {
      throw new DroverException(
          ErrorCode.LIMIT_EXCEEDED,
          "A task may have %d steps at most. %s".formatted(most, Limits.raise("STEPS")));
    }
    TaskDefinition task = Binder.bind(source, TaskDefinition.class, place);
    if (task.steps().isEmpty()) {
      place.key("steps").problem("List at least one step.");
    }
    return task;
  }

  /**
   * Reaches every object that the run needs, and refuses what has gone wrong since the task was
   * saved.
   */
  public static TaskPlanner forRun(
      TaskDefinition task,
      Surroundings around,
      Parameters parameters,
      LocalDateTime start,
      Predicate<List<String>> isDone) {
    TaskPlanner planner = new TaskPlanner(task, around, parameters, start, isDone, Place.root());
    planner.root.refuseIfProblems();
    return planner;
  }

  /** Of those that are switched on. */
  public int chainCount() {
    return chains.size();
  }

  public List<String> stepsOf(int chain) {
    return idsOf(chains.get(chain));
  }

  private List<String> idsOf(List<Integer> chain) {
    return chain.stream().map(position -> task.steps().get(position).id()).toList();
  }

  public boolean hasStep(int chain, Predicate<StepBehaviour> that) {
    return chains.get(chain).stream()
        .map(position -> task.steps().get(position).behaviour())
        .anyMatch(that);
  }

  /** Whether the chain's headers are there to be read before any chain has run. */
  public boolean canLookAhead(int chain) {
    Set<String> written =
        chains.subList(0, chain).stream()
            .flatMap(List::stream)
            .map(task.steps()::get)
            .flatMap(step -> locations.written(step).stream())
            .collect(Collectors.toSet());
    return chains.get(chain).stream()
        .map(task.steps()::get)
        .noneMatch(step -> step.behaviour().reads().isExternal() || locations.reads(step, written));
  }

  /**
   * Reads the headers of the chain's files. It writes nothing.
   *
   * @param earlier how the chain was linked when it last ran well; in a replay, in the run replayed
   */
  public ChainPlan plan(int chain, Workspace workspace, LinkRecord earlier, Sampler sampler) {
    if (chain > 0
        && chains.get(chain - 1).stream()
            .map(task.steps()::get)
            .anyMatch(TaskPlanner::mayAlterTables)) {
      planning.catalog().lookAgain();
    }
    List<Integer> positions = chains.get(chain);
    ChainSources inputs = new ChainSources(earlier);
    List<PlannedStep> planned =
        new ChainDraft(steps, positions, this::draft, planning, workspace, inputs)
            .finish(positions, sampler);
    Map<String, Set<String>> appenders = increments.appenders(positions);
    return new ChainPlan(
        planned.stream()
            .map(
                step ->
                    appenders.values().stream().anyMatch(ids -> ids.contains(step.id()))
                        ? whole(step)
                        : step)
            .toList(),
        inputs.now(),
        inputs.showsColumns(),
        appenders);
  }

  /**
   * A failure leaves the position, so the next run would append again what this one had committed.
   */
  private static PlannedStep whole(PlannedStep step) {
    return step.work() instanceof PlannedStep.Consume consume
        ? new PlannedStep(step.id(), consume.with(consume.options().wholeByDefault()), step.edges())
        : step;
  }

  private static boolean mayAlterTables(StepDefinition step) {
    return !step.behaviour().starts().isEmpty() || step.behaviour().writes().runsSql();
  }

  public Planning planning() {
    return planning;
  }

  public StepPlanner steps() {
    return steps;
  }

  private StepDraft draft(int position, Map<Integer, StepDraft> drafts, Planning pass) {
    try {
      StepDraft draft = steps.draft(position, drafts, pass, Set.of());
      if (pass.workspace() != null) {
        root.refuseIfProblems();
      }
      return draft;
    } catch (DroverException e) {
      throw e.inStep(task.steps().get(position).id());
    }
  }

  /** Gives the places that the chain writes to. */
  private Set<String> checkTargetsDiffer(List<Integer> chain) {
    Map<String, String> writers = new HashMap<>();
    for (int position : new TreeSet<>(chain)) {
      StepDefinition step = task.steps().get(position);
      locations
          .written(step)
          .map(target -> writers.putIfAbsent(target, step.id()))
          .ifPresent(
              other ->
                  root.key("steps")
                      .index(position)
                      .key(step.behaviour().writes().file() == null ? "object" : "file")
                      .problem(
                          other
                              + " writes there too. Unite the two inputs, or put them in separate"
                              + " chains."));
    }
    return writers.keySet();
  }

  private void checkExportsSpareData() {
    Set<String> data =
        task.steps().stream()
            .flatMap(
                step ->
                    Stream.concat(locations.read(step).stream(), locations.written(step).stream()))
            .collect(Collectors.toSet());
    for (int position = 0; position < task.steps().size(); position++) {
      if (locations.exported(task.steps().get(position)).filter(data::contains).isPresent()) {
        root.key("steps")
            .index(position)
            .key("onError")
            .key("export")
            .key("file")
            .problem(
                "The task reads or writes this file, and the error list would replace it. Choose"
                    + " another.");
      }
    }
  }
}
