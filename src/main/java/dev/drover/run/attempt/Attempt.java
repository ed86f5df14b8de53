package dev.drover.run.attempt;

import dev.drover.plan.LinkRecord;
import dev.drover.plan.StepBehaviour;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.route.ChainRunner;
import dev.drover.route.PreviewRoutes;
import dev.drover.route.RunName;
import dev.drover.run.checkpoint.LinkHistory;
import dev.drover.run.queue.RunKind;
import dev.drover.run.state.RunPositions;
import dev.drover.step.DryRunState;
import dev.drover.step.StoppedByRecord;
import dev.drover.step.Warnings;
import dev.drover.step.Workspace;
import dev.drover.step.Workspaces;
import dev.drover.task.TaskPlanner;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One go at a run, from wherever its checkpoints say that it stands. */
public final class Attempt {
  /** What a header can show. A missing file is found only when its chain's turn comes. */
  private static final Set<ErrorCode> FOUND_AHEAD =
      EnumSet.of(
          ErrorCode.COLUMN_NOT_FOUND,
          ErrorCode.FIELD_NOT_LINKED,
          ErrorCode.TYPE_NEEDED,
          ErrorCode.INVALID_PARAMETER,
          ErrorCode.INVALID_REQUEST,
          ErrorCode.INVALID_DEFINITION);

  private final LiveRun live;
  private final RunLedger ledger;
  private final Workspaces workspaces;
  private final RunPositions positions;
  private final Consumer<List<String>> awaitChildren;
  private final @Nullable DryRunState dryRunState;

  public Attempt(
      LiveRun live,
      RunLedger ledger,
      Workspaces workspaces,
      RunPositions positions,
      Consumer<List<String>> awaitChildren,
      @Nullable DryRunState dryRunState) {
    this.positions = positions;
    this.awaitChildren = awaitChildren;
    this.dryRunState = dryRunState;
    this.live = live;
    this.ledger = ledger;
    this.workspaces = workspaces;
  }

  /**
   * False if it has stopped for a new plan, since a chain may have altered the tables of later
   * ones.
   */
  public boolean run(TaskPlanner planner) {
    List<Integer> due =
        IntStream.range(0, planner.chainCount())
            .filter(chain -> !ledger.isDone(planner.stepsOf(chain)))
            .boxed()
            .toList();
    // What other tasks will write is not known here.
    int firstStarter =
        IntStream.range(0, planner.chainCount())
            .filter(chain -> startsRuns(planner, chain) && due.contains(chain))
            .findFirst()
            .orElse(Integer.MAX_VALUE);
    boolean hasLookedAhead = false;
    for (int chain = 0; chain < planner.chainCount(); chain++) {
      if (due.contains(chain)) {
        if (!hasLookedAhead) {
          due.stream()
              .skip(1)
              .filter(later -> later <= firstStarter && planner.canLookAhead(later))
              .forEach(later -> lookAhead(planner, later));
          hasLookedAhead = true;
        }
        runOrPassOver(planner, chain);
      }
      if (startsRuns(planner, chain)) {
        awaitChildren.accept(planner.stepsOf(chain));
        positions.release(planner.stepsOf(chain));
      }
      if (due.contains(chain) && needsNewPlanAfter(planner, chain)) {
        return false;
      }
    }
    return true;
  }

  private static boolean startsRuns(TaskPlanner planner, int chain) {
    return planner.hasStep(chain, step -> !step.starts().isEmpty());
  }

  private boolean needsNewPlanAfter(TaskPlanner planner, int chain) {
    return live.stored().kind == RunKind.LOAD
        && dryRunState == null
        && planner.hasStep(chain, StepBehaviour::mayAlterTables)
        && chain + 1 < planner.chainCount()
        && !planner.hasStep(chain + 1, StepBehaviour::isAction);
  }

  private void runOrPassOver(TaskPlanner planner, int chain) {
    if (live.stored().kind == RunKind.REPLAY && planner.hasStep(chain, StepBehaviour::isAction)) {
      live.warnings()
          .add(
              planner.stepsOf(chain).get(0),
              startsRuns(planner, chain)
                  ? "A replay does not start these tasks again. Replay those of their runs that"
                      + " have skipped records."
                  : "A replay passes over this SQL, which has no records. Run it again if it"
                      + " depends on them.");
    } else {
      runChain(planner, chain);
    }
  }

  private void lookAhead(TaskPlanner planner, int chain) {
    Workspace workspace = workspaces.open(new Warnings(), live::checkNotStopped, dryRunState);
    try {
      planner.plan(
          chain,
          workspace,
          new LinkHistory(live.stored(), workspace).earlier(planner.stepsOf(chain).get(0)),
          PreviewRoutes::sample);
    } catch (DroverException e) {
      if (FOUND_AHEAD.contains(e.code())) {
        throw e;
      }
    } finally {
      workspace.scratch().close();
    }
  }

  private void runChain(TaskPlanner planner, int chain) {
    live.checkNotStopped();
    Workspace workspace = workspaces.open(live.warnings(), live::checkNotStopped, dryRunState);
    try {
      List<String> steps = planner.stepsOf(chain);

      LinkHistory history = new LinkHistory(live.stored(), workspace);
      LinkRecord earlier = history.earlier(steps.get(0));
      TaskPlanner.ChainPlan plan = planner.plan(chain, workspace, earlier, PreviewRoutes::sample);
      positions.beginAppending(plan.appenders());
      // What is committed may be of another input, which the chain is about to find out.
      boolean hasCommitted = ledger.hasCommitted(steps);
      if (!hasCommitted) {
        history.keepForReplays(steps.get(0), plan.links());
      }
      new ChainRunner(
              new RunName(live.stored().task, live.stored().id), plan.steps(), ledger, workspace)
          .run();
      if (hasCommitted) {
        history.keepForReplays(steps.get(0), plan.links());
      }
      if (plan.showsColumns() && !plan.links().equals(earlier)) {
        history.ranWell(steps.get(0), plan.links());
      }

    } catch (StoppedByRecord stop) {
      ledger.list(stop);
      throw stop;
    } finally {
      workspace.scratch().close();
      ledger.endChain();
    }
  }
}
