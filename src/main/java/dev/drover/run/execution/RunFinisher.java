package dev.drover.run.execution;

import dev.drover.definition.Json;
import dev.drover.plan.OnError;
import dev.drover.plan.StepDefinition;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.ClusterLock;
import dev.drover.repository.ObjectStore;
import dev.drover.run.errors.ErrorLists;
import dev.drover.run.event.Events;
import dev.drover.run.event.Outbox;
import dev.drover.run.event.RaisedEvent;
import dev.drover.run.queue.LastSuccess;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.RunReport;
import dev.drover.run.queue.RunStatus;
import dev.drover.run.queue.RunView;
import dev.drover.run.queue.StopReason;
import dev.drover.run.queue.StoredRun;
import dev.drover.run.workflow.Children;
import dev.drover.task.TaskDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.Optional;

/**
 * Ends runs. Their events, the runs that those start and their replies are stored in the same
 * transaction.
 */
@ApplicationScoped
@Transactional
public class RunFinisher {
  private final RunQueue queue;
  private final ObjectStore store;
  private final ErrorLists lists;
  private final Events events;
  private final Outbox outbox;
  private final Children children;

  RunFinisher(
      RunQueue queue,
      ObjectStore store,
      ErrorLists lists,
      Events events,
      Outbox outbox,
      Children children) {
    this.children = children;
    this.queue = queue;
    this.store = store;
    this.lists = lists;
    this.events = events;
    this.outbox = outbox;
  }

  /** Does nothing if the run has changed hands. */
  void end(StoredRun held, RunExecution.Ending ending) {
    ClusterLock.take(RunQueue.TURN);
    StoredRun run =
        queue
            .find(held.id)
            .filter(found -> found.epoch == held.epoch && found.status == RunStatus.RUNNING)
            .orElse(null);
    if (run != null) {
      run.report = Json.write(ending.report());
      if (ending.status() == RunStatus.QUEUED) {
        run.release();
      } else if (!run.dryRun
          && ending.status() != RunStatus.FAILED
          && children.areUnfinished(run)) {
        run.startWaiting();
      } else if (ending.status() == RunStatus.RUNNING) {
        run.startWaiting();
        run.stopWaiting();
      } else {
        close(run, ending.status());
      }
    }
  }

  /** A run that has begun is only asked to stop: whoever has it, or next takes it, ends it. */
  public StoredRun cancel(String id) {
    ClusterLock.take(RunQueue.TURN);
    StoredRun run = queue.get(id);
    if (run.status.hasEnded() && run.status != RunStatus.CANCELLED) {
      throw new DroverException(
          ErrorCode.WRONG_STATUS, "The run has ended already, as " + run.status.label() + ".");
    } else if (run.status == RunStatus.QUEUED && run.startedAt == null) {
      close(run, RunStatus.CANCELLED);
    } else if (!run.status.hasEnded()) {
      run.stopRequest = StopReason.CANCELLED;
      children.unfinished(run).forEach(child -> cancel(child.id));
    }
    return run;
  }

  private void close(StoredRun run, RunStatus status) {
    run.status = status;
    run.endedAt = StoredRun.now();
    run.owner = null;
    run.stopRequest = null;
    LastSuccess.note(run);
    if (run.dryRun) {
      children.unfinished(run).forEach(child -> close(child, RunStatus.CANCELLED));
    }
    run.report = Json.write(RunReport.parse(run.report).withChildren(children.counts(run)));
    Optional.ofNullable(run.parent)
        .flatMap(queue::find)
        .filter(parent -> parent.waiting && !children.areUnfinished(parent))
        .ifPresent(StoredRun::stopWaiting);
    RunView view = RunView.of(run, RunReport.parse(run.report));
    outbox.releaseReplies(run, view);
    if (!run.loadsForReal()) {
      return;
    }
    TaskDefinition task = TaskDefinition.of(store.definitionAt(run.task, run.taskVersion));
    for (int number = 0; number < task.steps().size(); number++) {
      StepDefinition step = task.steps().get(number);
      String event =
          Optional.ofNullable(step.behaviour().onError()).map(OnError::event).orElse(null);
      if (event != null) {
        RaisedEvent.Errors errors =
            lists.errorsOf(
                run,
                number,
                view.error() != null && step.id().equals(view.error().step())
                    ? view.error()
                    : null);
        if (errors.first() != null) {
          events.raise(event, run, step.id(), errors);
        }
      }
    }
    String outcomeEvent =
        status == RunStatus.FAILED
            ? task.onFailure()
            : status == RunStatus.CANCELLED ? null : task.onSuccess();
    if (status == RunStatus.PARTIAL && task.onPartial() != null) {
      events.raise(task.onPartial(), run, null, lists.errorsOf(run, -1, null));
    }
    if (outcomeEvent != null) {
      events.raise(outcomeEvent, run, null, lists.errorsOf(run, -1, view.error()));
    }
  }
}
