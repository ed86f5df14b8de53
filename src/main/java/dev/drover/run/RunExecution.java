package dev.drover.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.ObjectStore;
import dev.drover.route.ChainRunner;
import dev.drover.route.RunName;
import dev.drover.step.Extensions;
import dev.drover.step.StoppedByRecord;
import dev.drover.step.UserCode;
import dev.drover.step.Warnings;
import dev.drover.step.Workspace;
import dev.drover.step.Workspaces;
import dev.drover.task.Parameters;
import dev.drover.task.StepDefinition;
import dev.drover.task.TaskDefinition;
import dev.drover.task.TaskPlanner;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Takes one run from its definition to its final status. */
@ApplicationScoped
public class RunExecution {
  private static final Logger LOG = Logger.getLogger(RunExecution.class);

  /** What a header can show. A missing file is found only when its chain's turn comes. */
  private static final Set<ErrorCode> FOUND_AHEAD =
      EnumSet.of(
          ErrorCode.COLUMN_NOT_FOUND, ErrorCode.FIELD_NOT_LINKED, ErrorCode.INVALID_DEFINITION);

  /** How a run ended. */
  record Ending(RunStatus status, RunReport report) {}

  private final ObjectStore store;
  private final Extensions extensions;
  private final Workspaces workspaces;
  private final Checkpoints checkpoints;
  private final RunLists lists;

  RunExecution(
      ObjectStore store,
      Extensions extensions,
      Workspaces workspaces,
      Checkpoints checkpoints,
      RunLists lists) {
    this.store = store;
    this.extensions = extensions;
    this.workspaces = workspaces;
    this.checkpoints = checkpoints;
    this.lists = lists;
  }

  static DroverException interrupted() {
    return new DroverException(
        ErrorCode.INTERRUPTED,
        "Drover stopped before the run ended. The transactions counted here are committed; start"
            + " the task again for the rest.");
  }

  Ending execute(LiveRun live) {
    StoredRun run = live.stored();
    try (UserCode code = extensions.open()) {
      HandlerCalls handler = new HandlerCalls(live, code);
      DroverException failure =
          failureOf(
              () -> {
                TaskDefinition task =
                    TaskDefinition.of(store.definitionAt(run.task, run.taskVersion));
                handler.startTask(task.handler());
                runTask(live, task, code, handler);
              });
      RunStatus status =
          failure != null
              ? RunStatus.FAILED
              : live.hasLoss() ? RunStatus.PARTIAL : RunStatus.SUCCEEDED;
      if (failure != null) {
        if (failure.code() == ErrorCode.INTERNAL_ERROR) {
          LOG.errorf(failure, "Run %s failed unexpectedly", run.id);
        }
        handler.failure(failure);
      }
      handler.endTask(status);
      return new Ending(
          status,
          failure == null
              ? live.report().finished()
              : live.report().failing(RunReport.Failure.of(failure)));
    }
  }

  private void runTask(LiveRun live, TaskDefinition task, UserCode code, HandlerCalls handler) {
    StoredRun run = live.stored();
    Parameters parameters =
        Parameters.of(task, run.id, run.parameterValues(), run.uploadsIn(workspaces.repository()));
    TaskPlanner planner =
        TaskPlanner.forRun(
            task,
            new TaskPlanner.Surroundings(
                store.catalog(), code, workspaces.files(), workspaces.limits()),
            parameters,
            requireNonNull(run.startedAt));
    RunLedger ledger = new RunLedger(live, task, handler, checkpoints, workspaces.repository());
    DroverException failure =
        failureOf(
            () -> {
              IntStream.range(1, planner.chainCount())
                  .filter(planner::canLookAhead)
                  .forEach(chain -> lookAhead(planner, chain, live));
              IntStream.range(0, planner.chainCount())
                  .forEach(chain -> runChain(planner, chain, live, ledger));
            });
    DroverException unexported = failureOf(() -> exportErrors(task, parameters, run, ledger));
    if (failure != null && unexported != null) {
      live.warnings().add("export", unexported.getMessage());
    }
    if (failure != null || unexported != null) {
      throw requireNonNullElse(failure, unexported);
    }
  }

  private void lookAhead(TaskPlanner planner, int chain, LiveRun live) {
    Workspace workspace = workspaces.open(new Warnings(), live::checkNotStopped);
    try {
      planner.plan(chain, workspace);
    } catch (DroverException e) {
      if (FOUND_AHEAD.contains(e.code())) {
        throw e;
      }
    } finally {
      workspace.scratch().close();
    }
  }

  private void runChain(TaskPlanner planner, int chain, LiveRun live, RunLedger ledger) {
    Workspace workspace = workspaces.open(live.warnings(), live::checkNotStopped);
    try {
      new ChainRunner(
              new RunName(live.stored().task, live.stored().id),
              planner.plan(chain, workspace),
              ledger,
              workspace)
          .run();
    } catch (StoppedByRecord stop) {
      ledger.list(stop);
      throw stop;
    } finally {
      workspace.scratch().close();
      ledger.endChain();
    }
  }

  /** Consumers that name one file share it. */
  private void exportErrors(
      TaskDefinition task, Parameters parameters, StoredRun run, RunLedger ledger) {
    Map<String, Set<Integer>> stepsByFile = new LinkedHashMap<>();
    for (StepDefinition step : task.steps()) {
      step.onError()
          .map(onError -> onError.export().file())
          .ifPresent(
              file ->
                  stepsByFile
                      .computeIfAbsent(parameters.fill(file), path -> new HashSet<>())
                      .add(ledger.numberOf(step.id())));
    }
    stepsByFile.forEach(
        (file, steps) ->
            workspaces
                .files()
                .write(
                    file,
                    out ->
                        lists.export(
                            run,
                            steps::contains,
                            ErrorExport.of(FilenameUtils.getExtension(file)),
                            out)));
  }

  private static @Nullable DroverException failureOf(Runnable work) {
    try {
      work.run();
      return null;
    } catch (RuntimeException | VirtualMachineError | LinkageError e) {
      return DroverException.from(e);
    }
  }
}
