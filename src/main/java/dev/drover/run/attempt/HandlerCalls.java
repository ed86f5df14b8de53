package dev.drover.run.attempt;

import static java.util.Objects.requireNonNull;

import dev.drover.record.DroverException;
import dev.drover.record.Fault;
import dev.drover.record.flow.DataRecord;
import dev.drover.run.queue.RunStatus;
import dev.drover.spi.TaskHandler;
import dev.drover.step.UserCode;
import dev.drover.task.TaskDefinition;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Tells a task's handler, if it has one, what its run does. */
public final class HandlerCalls {
  private record PublishedRun(
      String id, String task, String status, Map<String, Map<String, Long>> counts)
      implements TaskHandler.Run {}

  private record PublishedProblem(
      String code,
      String message,
      @Nullable String step,
      @Nullable Long row,
      @Nullable String field)
      implements TaskHandler.Problem {}

  private interface Call {
    void on(TaskHandler handler, TaskHandler.Run run) throws Exception;
  }

  private final LiveRun run;
  private final UserCode code;
  private @Nullable TaskHandler handler;
  private String className = "";

  public HandlerCalls(LiveRun run, UserCode code) {
    this.run = run;
    this.code = code;
  }

  public void startTask(TaskDefinition.@Nullable Handler given, UnaryOperator<String> fill) {
    if (given != null && handler == null) {
      className = given.className();
      TaskHandler made = code.create(className, TaskHandler.class);
      code.run(className, () -> made.configure(code.options(given.options(), fill)));
      handler = made;
      tell(TaskHandler::onStartTask);
    }
  }

  void startStep(String step) {
    tell((listener, state) -> listener.onStartStep(state, step));
  }

  void endStep(String step) {
    tell((listener, state) -> listener.onEndStep(state, step));
  }

  void progress() {
    tell(TaskHandler::onProgress);
  }

  void badRecord(String step, DataRecord record) {
    Fault fault = requireNonNull(record.fault());
    tell(
        (listener, state) ->
            listener.onError(
                state,
                new PublishedProblem(
                    fault.code().name(),
                    fault.message(),
                    step,
                    record.origin().row(),
                    fault.field())));
  }

  public void failure(DroverException failure) {
    tell(
        (listener, state) ->
            listener.onError(
                state,
                new PublishedProblem(
                    failure.code().name(), failure.getMessage(), failure.step(), null, null)));
  }

  public void endTask(RunStatus status) {
    tell(status, TaskHandler::onEndTask);
  }

  boolean isListening() {
    return handler != null;
  }

  private void tell(Call call) {
    tell(RunStatus.RUNNING, call);
  }

  private void tell(RunStatus status, Call call) {
    TaskHandler listener = handler;
    try {
      if (listener != null) {
        code.run(
            className,
            () ->
                call.on(
                    listener,
                    new PublishedRun(
                        run.stored().id, run.stored().task, status.label(), run.report().steps())));
      }
    } catch (DroverException e) {
      run.warnings().add("handler", e.getMessage());
    }
  }
}
