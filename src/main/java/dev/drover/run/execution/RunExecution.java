package dev.drover.run.execution;

import static java.util.Objects.requireNonNullElse;

import dev.drover.plan.Parameters;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Catalog;
import dev.drover.repository.FilesFolder;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.StalePlan;
import dev.drover.run.attempt.Attempt;
import dev.drover.run.attempt.HandlerCalls;
import dev.drover.run.attempt.LiveRun;
import dev.drover.run.attempt.RunLedger;
import dev.drover.run.attempt.TableTargets;
import dev.drover.run.checkpoint.EndedRun;
import dev.drover.run.checkpoint.RunTargets;
import dev.drover.run.errors.ErrorLists;
import dev.drover.run.queue.Lineage;
import dev.drover.run.queue.RunKind;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.RunReport;
import dev.drover.run.queue.RunStatus;
import dev.drover.run.queue.StopReason;
import dev.drover.run.queue.StoredRun;
import dev.drover.run.queue.UnsavedDefinitions;
import dev.drover.run.replay.LaterRuns;
import dev.drover.run.replay.ReplayInputs;
import dev.drover.run.replay.SkippedRecords;
import dev.drover.run.state.DryStates;
import dev.drover.run.state.RunPositions;
import dev.drover.run.state.StateCheck;
import dev.drover.run.undo.OwnUndo;
import dev.drover.run.workflow.Workflow;
import dev.drover.run.workflow.WorkflowUndo;
import dev.drover.scratch.Scratch;
import dev.drover.sql.Database;
import dev.drover.step.DryRunState;
import dev.drover.step.Extensions;
import dev.drover.step.OutcomeInDoubt;
import dev.drover.step.Readings;
import dev.drover.step.RunScope;
import dev.drover.step.UserCode;
import dev.drover.step.Workspace;
import dev.drover.step.Workspaces;
import dev.drover.task.Routes;
import dev.drover.task.StepLocations;
import dev.drover.task.TaskDefinition;
import dev.drover.task.TaskPlanner;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Takes one run from its definition to its final status, in as many attempts as passing failures
 * make it need.
 */
@ApplicationScoped
public class RunExecution {
  private static final Logger LOG = Logger.getLogger(RunExecution.class);
  private static final int MOST_NEW_PLANS = 5;

  /**
   * How a run ended. It is queued if it is handed over, and running if it waits for its children.
   *
   * @param cause of a failure: the report's error, unless a resume could not begin
   */
  record Ending(RunStatus status, RunReport report, RunReport.@Nullable Failure cause) {}

  /** What a dry run shares with its children. */
  private record DryRun(
      DryRunState state, DryStates positions, Optional<UnsavedDefinitions> unsaved) {}

  private final ObjectStore store;
  private final Workflow.Services workflows;
  private final RunFinisher finisher;
  private final Extensions extensions;
  private final Workspaces workspaces;
  private final ErrorLists lists;
  private final Lineage lineage;
  private final RunQueue queue;

  RunExecution(
      ObjectStore store,
      Extensions extensions,
      Workspaces workspaces,
      ErrorLists lists,
      Lineage lineage,
      RunQueue queue,
      Workflow.Services workflows,
      RunFinisher finisher) {
    this.workflows = workflows;
    this.finisher = finisher;
    this.queue = queue;
    this.lineage = lineage;
    this.store = store;
    this.extensions = extensions;
    this.workspaces = workspaces;
    this.lists = lists;
  }

  Ending execute(LiveRun live) {
    return execute(live, null);
  }

  private Ending execute(LiveRun live, @Nullable DryRun parent) {
    try (UserCode code = extensions.open()) {
      HandlerCalls handler = new HandlerCalls(live, code);
      AtomicBoolean isFresh = new AtomicBoolean(live.stored().epoch == 1);
      DroverException failure =
          retrying(
              live,
              () -> {
                while (!attempt(live, code, handler, isFresh.getAndSet(false), parent)) {
                  live.checkNotStopped();
                }
              });
      StopReason stop =
          failure != null
                  && failure.code() == ErrorCode.INTERRUPTED
                  && !(failure instanceof OutcomeInDoubt)
              ? requireNonNullElse(live.stopReason(), StopReason.HANDED_OVER)
              : null;
      if ((stop == null || stop.leadsTo().hasEnded()) && live.stored().loadsForReal()) {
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
      handler.endTask(status.hasEnded() ? status : RunStatus.QUEUED);
      RunReport report = failure == null ? live.report().finished() : live.report().failing(error);
      if (failure != null
          && error != null
          && !(failure instanceof OutcomeInDoubt)
          && live.formerReport().isPresent()) {
        report = live.formerReport().get().notResumed(failure);
      }
      return new Ending(status, report, error);
    }
  }

  /** False if the rest of the run needs a new plan. */
  private boolean attempt(
      LiveRun live, UserCode code, HandlerCalls handler, boolean isFresh, @Nullable DryRun parent) {
    StoredRun run = live.stored();
    Database repository = workspaces.repository();
    Workspace workspace = workspaces.open(live.warnings(), live::checkNotStopped, null);
    try (Scratch scratch = workspace.scratch()) {
      Optional<UnsavedDefinitions> unsaved =
          parent == null ? UnsavedDefinitions.of(run, repository, scratch) : parent.unsaved;
      DryRun dryRun =
          parent == null && run.dryRun
              ? new DryRun(new DryRunState(scratch), new DryStates(), unsaved)
              : parent;
      TaskDefinition task =
          unsaved
              .filter(given -> given.has(run.task))
              .map(given -> given.task(run.task))
              .orElseGet(() -> definitionOf(run));
      Catalog catalog =
          unsaved.map(given -> store.catalog().forDryRun(given.all())).orElseGet(store::catalog);
      RunLedger ledger =
          new RunLedger(
              live,
              task,
              handler,
              new TableTargets(run, task, new LaterRuns(run, lineage, store, catalog)),
              new RunTargets(run, task, catalog),
              repository);
      if (!isFresh) {
        ledger.takeOver();
      }
      live.checkNotStopped();
      if (run.kind == RunKind.LOAD && !run.dryRun) {
        queueAgainFor(ledger.missingClaims(), live);
      }
      handler.startTask(
          run.loadsForReal() ? task.handler() : null, text -> parametersOf(task, run).fill(text));
      Workflow workflow =
          new Workflow(
              live,
              workflows,
              catalog,
              unsaved,
              child -> finisher.end(child, execute(live.dryChild(child), dryRun)));
      if (run.kind.reverses()) {
        undo(workflow, ledger, new EndedRun(lineage.subjectOf(run), task, catalog, repository));
        return true;
      }
      StoredRun first = run.kind == RunKind.REPLAY ? lineage.subjectOf(run) : run;
      SkippedRecords replay =
          run.kind == RunKind.REPLAY
              ? new ReplayInputs(lineage, repository).skippedFor(run, task, catalog, scratch)
              : null;
      RunTargets targets = new RunTargets(run, task, catalog);
      targets.holdPlaces();
      DroppedCopy dropped = new DroppedCopy(run, repository, scratch);
      FilesFolder files = dropped.in(workspaces.files());
      Readings readings = targets.readings(files, parametersOf(task, run));
      TaskPlanner.Surroundings around =
          new TaskPlanner.Surroundings(catalog, code, files, workspaces.limits(), replay);
      RunPositions positions =
          new RunPositions(
              run,
              repository,
              lineage,
              queue,
              new StateCheck(
                  run,
                  new Routes(task, new StepLocations(catalog, files, parametersOf(task, run))),
                  live.warnings()),
              dryRun == null ? new DryStates() : dryRun.positions);
      boolean isDone =
          new Attempt(
                  live,
                  ledger,
                  workspaces.forAttempt(
                      files,
                      new RunScope(
                          ledger.given(),
                          positions,
                          workflow,
                          readings,
                          dropped.byRemotePlace(catalog),
                          workspaces.settings().retryFor(),
                          first.wallClockAtStart().getYear())),
                  positions,
                  workflow::await,
                  dryRun == null ? null : dryRun.state)
              .run(
                  TaskPlanner.forRun(
                      task,
                      around,
                      parametersOf(task, run),
                      first.wallClockAtStart(),
                      ledger::isDone));
      if (isDone && run.dryRun) {
        positions.endDry();
      }
      if (isDone) {
        dropped.delete();
      }
      return isDone;
    }
  }

  /** The run waits its turn for the targets that its objects lead to now. */
  private void queueAgainFor(List<String> claims, LiveRun live) {
    if (!claims.isEmpty()) {
      if (live.stored().pinned) {
        throw new DroverException(
            ErrorCode.TARGET_CHANGED,
            "A target was pointed elsewhere while the run was queued. Start it again.");
      }
      queue.claimAlso(live.stored(), claims);
      live.stop(StopReason.HANDED_OVER);
      live.checkNotStopped();
    }
  }

  private void undo(Workflow workflow, RunLedger ledger, EndedRun subject) {
    LiveRun live = workflow.live();
    new WorkflowUndo(
            workflow,
            subject.run(),
            subject.task(),
            new OwnUndo(live, ledger, subject, workspaces, lineage),
            workspaces.repository())
        .run();
    lineage
        .replaysStanding(subject.run())
        .forEach(
            replay ->
                live.warnings()
                    .add(
                        "undo",
                        "What the replay %s loaded is still there. Undo that too, to take back all of the input."
                            .formatted(replay.id)));
  }

  /** Gives the run's failure, which this may become. */
  private @Nullable DroverException exportErrors(LiveRun live, @Nullable DroverException failure) {
    StoredRun run = live.stored();
    DroverException unexported =
        retrying(
            live,
            () -> {
              TaskDefinition task = definitionOf(run);
              new ErrorFiles(lists, workspaces.files()).write(run, task, parametersOf(task, run));
            });
    // The load is done and its errors are stored, however little room there is for a copy.
    if (unexported != null
        && (unexported.code() == ErrorCode.LIMIT_EXCEEDED
            || unexported.code() == ErrorCode.DISK_FULL)) {
      live.warnings().add("export", "The error list was not exported. " + unexported.getMessage());
      return failure;
    }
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
        task.parameters(), run.id, run.parameterValues(), run.uploadsIn(workspaces.repository()));
  }

  private @Nullable DroverException retrying(LiveRun live, Runnable work) {
    int newPlans = 0;
    while (true) {
      try {
        if (newPlans > 0) {
          store.settlePendingSaves();
        }
        work.run();
        return null;
      } catch (RuntimeException | VirtualMachineError | LinkageError e) {
        DroverException failure = workspaces.repository().classify(e);
        try {
          boolean mayPass =
              failure instanceof StalePlan
                  ? ++newPlans <= MOST_NEW_PLANS
                  : Database.mayPass(failure);
          if (!mayPass || !live.backoff().waitToRetry()) {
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
