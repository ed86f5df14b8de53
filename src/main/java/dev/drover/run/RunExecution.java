package dev.drover.run;

import static java.util.Objects.requireNonNullElse;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Catalog;
import dev.drover.repository.ObjectStore;
import dev.drover.scratch.Scratch;
import dev.drover.sql.Database;
import dev.drover.step.Extensions;
import dev.drover.step.Rehearsal;
import dev.drover.step.UserCode;
import dev.drover.step.Workspace;
import dev.drover.step.Workspaces;
import dev.drover.task.Parameters;
import dev.drover.task.StepDefinition;
import dev.drover.task.TaskDefinition;
import dev.drover.task.TaskPlanner;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.FilenameUtils;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Takes one run from its definition to its final status, in as many attempts as passing failures
 * make it need.
 */
@ApplicationScoped
public class RunExecution {
  private static final Logger LOG = Logger.getLogger(RunExecution.class);

  /** How a run ended. It is queued if it is handed over. */
  record Ending(RunStatus status, RunReport report) {}

  private final ObjectStore store;
  private final Extensions extensions;
  private final Workspaces workspaces;
  private final RunLists lists;
  private final Lineage lineage;

  RunExecution(
      ObjectStore store,
      Extensions extensions,
      Workspaces workspaces,
      RunLists lists,
      Lineage lineage) {
    this.lineage = lineage;
    this.store = store;
    this.extensions = extensions;
    this.workspaces = workspaces;
    this.lists = lists;
  }

  Ending execute(LiveRun live) {
    try (UserCode code = extensions.open()) {
      HandlerCalls handler = new HandlerCalls(live, code);
      AtomicBoolean isFresh = new AtomicBoolean(live.stored().epoch == 1);
      DroverException failure =
          retrying(live, () -> attempt(live, code, handler, isFresh.getAndSet(false)));
      Stop stop =
          failure != null && failure.code() == ErrorCode.INTERRUPTED
              ? requireNonNullElse(live.stopReason(), Stop.HANDED_OVER)
              : null;
      if (stop != Stop.HANDED_OVER && live.stored().loadsForReal()) {
        failure = exportErrors(live, failure);
      }
      RunStatus status =
          stop != null
              ? stop.leadsTo()
              : failure != null
                  ? RunStatus.FAILED
                  : live.report().hasLoss() ? RunStatus.PARTIAL : RunStatus.SUCCEEDED;
      RunReport.Failure error = null;
      if (failure != null && status == RunStatus.FAILED) {
        LOG.log(
            failure.code() == ErrorCode.INTERNAL_ERROR ? Logger.Level.ERROR : Logger.Level.DEBUG,
            "The run failed",
            failure);
        handler.failure(failure);
        error = RunReport.Failure.of(failure);
      }
      handler.endTask(status);
      return new Ending(
          status, failure == null ? live.report().finished() : live.report().failing(error));
    }
  }

  private void attempt(LiveRun live, UserCode code, HandlerCalls handler, boolean isFresh) {
    StoredRun run = live.stored();
    TaskDefinition task = definitionOf(run);
    RunLedger ledger = new RunLedger(live, task, handler, workspaces.repository());
    if (!isFresh) {
      ledger.takeOver();
    }
    live.checkNotStopped();
    handler.startTask(run.loadsForReal() ? task.handler() : null);
    Catalog catalog = store.catalog();
    Database repository = workspaces.repository();
    Workspace workspace = workspaces.open(live.warnings(), live::checkNotStopped, null);
    try (Scratch scratch = workspace.scratch()) {
      if (run.kind.reverses()) {
        new UndoAttempt(ledger, new UndoAccount(ledger, live), workspace)
            .run(
                new UndoPlan(
                        new EndedRun(lineage.subjectOf(run), task, catalog, repository),
                        run,
                        ledger::requireOwnership,
                        workspace)
                    .parts());
        return;
      }
      SkippedRecords replay = null;
      StoredRun first = run;
      if (run.kind == RunKind.REPLAY) {
        StoredRun basis = lineage.basisOf(run);
        new EndedRun(basis, task, catalog, repository).settle();
        replay =
            new SkippedRecords(
                basis,
                lineage.receivedBefore(run),
                Corrections.load(run, repository, scratch),
                repository);
        first = lineage.subjectOf(run);
        long inVain = basis.number == first.number ? 0 : replay.correctedInVain();
        if (inVain > 0) {
          live.warnings()
              .add(
                  "corrections",
                  "%d of the corrected records had been loaded by an earlier replay, and stay as they are."
                      .formatted(inVain));
        }
      }
      TaskPlanner.Surroundings around =
          new TaskPlanner.Surroundings(
              catalog, code, workspaces.files(), workspaces.limits(), replay);
      new Attempt(live, ledger, workspaces, run.dryRun ? new Rehearsal(scratch) : null)
          .run(TaskPlanner.forRun(task, around, parametersOf(task, run), first.wallClockAtStart()));
    }
  }

  /** Consumers that name one file share it. Gives the run's failure, which this may become. */
  private @Nullable DroverException exportErrors(LiveRun live, @Nullable DroverException failure) {
    StoredRun run = live.stored();
    DroverException unexported =
        retrying(
            live,
            () -> {
              TaskDefinition task = definitionOf(run);
              Map<String, Set<Integer>> stepsByFile = new LinkedHashMap<>();
              for (StepDefinition step : task.steps()) {
                step.onError()
                    .map(onError -> onError.export().file())
                    .ifPresent(
                        file ->
                            stepsByFile
                                .computeIfAbsent(
                                    parametersOf(task, run).fill(file), path -> new HashSet<>())
                                .add(task.steps().indexOf(step)));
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
            });
    if (failure != null && unexported != null && unexported.code() != failure.code()) {
      live.warnings().add("export", unexported.getMessage());
    }
    return failure == null ? unexported : failure;
  }

  private TaskDefinition definitionOf(StoredRun run) {
    return TaskDefinition.of(store.definitionAt(run.task, run.taskVersion));
  }

  private Parameters parametersOf(TaskDefinition task, StoredRun run) {
    return Parameters.of(
        task, run.id, run.parameterValues(), run.uploadsIn(workspaces.repository()));
  }

  private @Nullable DroverException retrying(LiveRun live, Runnable work) {
    while (true) {
      try {
        work.run();
        return null;
      } catch (RuntimeException | VirtualMachineError | LinkageError e) {
        DroverException failure = workspaces.repository().classify(e);
        try {
          if (!Database.mayPass(failure) || !live.patience().waitToRetry()) {
            return failure;
          }
          LOG.warnf("Trying again from the last checkpoint. %s", failure.getMessage());
        } catch (DroverException stopped) {
          return stopped;
        }
      }
    }
  }
}
