package dev.drover.run.state;

import static java.util.function.Predicate.not;

import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDefinition;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.run.queue.RunKind;
import dev.drover.run.queue.StoredRun;
import dev.drover.step.Positions;
import dev.drover.step.Warnings;
import dev.drover.task.Routes;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Whether a run may pass over what its task's state says has been read. */
public record StateCheck(StoredRun run, Routes routes, Warnings warnings) {
  private static final String CURE =
      " Set the task's state again if it still holds, or forget it to read everything.";

  /** Notes the routes that the run takes, and those that the state is for. */
  void begin(String step, StateRows task, StateRows own) throws SQLException {
    if (run.kind == RunKind.LOAD) {
      own.setWords(StateRows.FORMER_ROUTES, task.words(StateRows.ROUTES));
      own.setWords(StateRows.ROUTES, routes.from(provider(step)));
    }
  }

  /** False if everything is to be read. Refuses where that could write a record twice. */
  boolean positionHolds(String step, StateRows task, StateRows own) throws SQLException {
    Positions.Position start = own.position(StateRows.POSITION);
    Positions.Position now = task.position(StateRows.POSITION);
    if (run.kind != RunKind.LOAD) {
      return true;
    } else if (!run.dryRun
        && now != null
        && now.source() != null
        && !now.equals(start)
        && (start == null
            || !Positions.precedes(
                Positions.parse(now.value(), step), Positions.parse(start.value(), step)))) {
      throw overtaken(step);
    }
    requireNothingDoubled(step, task);
    if (start == null || run.readExtent().full() || hasSameRoutes(own)) {
      return true;
    }
    String why =
        "The position %s was reached with another query, condition, parameter value or target"
            .formatted(start.value());
    if (isDisjoint(step)) {
      throw new DroverException(
              ErrorCode.SOURCE_CHANGED,
              why + "." + CURE + " For several values of a parameter, make a task for each.")
          .inStep(step);
    }
    warnings.add(step, why + ", so everything is read.");
    return false;
  }

  /** Takes the digests of the files that match now, and of those that the run has chosen. */
  void checkFiles(
      String step, Set<String> matches, Set<String> chosen, StateRows task, StateRows own)
      throws SQLException {
    if (run.kind != RunKind.LOAD) {
      return;
    } else if (!run.dryRun
        && !run.readExtent().full()
        && !Collections.disjoint(chosen, task.files().keySet())) {
      throw overtaken(step);
    }
    requireNothingDoubled(step, task);
    if (!hasSameRoutes(own)
        && matches.stream().filter(not(chosen::contains)).anyMatch(task.files()::containsKey)) {
      throw new DroverException(
              ErrorCode.SOURCE_CHANGED,
              "Some of these files were loaded with another condition, parameter value or target."
                  + CURE)
          .inStep(step);
    }
  }

  private void requireNothingDoubled(String step, StateRows task) throws SQLException {
    if (run.readExtent().full() || !isDisjoint(step)) {
      return;
    }
    Optional<String> file = task.get(StateRows.LEFT_IN_FILE);
    if (file.isPresent()) {
      throw new DroverException(
              ErrorCode.WRONG_STATUS,
              "A run was undone, but %s keeps its records, and they would be appended twice. Remove them there, and set the task's state again."
                  .formatted(file.get()))
          .inStep(step);
    }
    if (task.get(StateRows.ROUTES).isEmpty()) {
      Set<String> own = routes.from(provider(step));
      task.routesOfOthers()
          .forEach(
              (other, taken) -> {
                if (find(other).isEmpty() && !Collections.disjoint(taken, own)) {
                  throw new DroverException(
                          ErrorCode.SOURCE_CHANGED,
                          "This target was loaded by the step %s, which is gone, and %s would start from the beginning. Give the step its id back, or set the state of %2$s, to null if that is meant."
                              .formatted(other, step))
                      .inStep(step);
                }
              });
    }
  }

  private static DroverException overtaken(String step) {
    return new DroverException(
            ErrorCode.WRONG_STATUS,
            "A later run has read past this one, which would write older records over newer. Start"
                + " a new run instead.")
        .inStep(step);
  }

  private static boolean hasSameRoutes(StateRows own) throws SQLException {
    Set<String> former = own.words(StateRows.FORMER_ROUTES);
    return former.isEmpty() || former.containsAll(own.words(StateRows.ROUTES));
  }

  /** Those of the task's steps that read incrementally. */
  List<StepDefinition> providers() {
    return routes.task().steps().stream()
        .filter(step -> step.behaviour().increments() != StepBehaviour.Increments.NONE)
        .toList();
  }

  private boolean isDisjoint(String step) {
    return provider(step).behaviour().increments() == StepBehaviour.Increments.DISJOINT;
  }

  private StepDefinition provider(String step) {
    return find(step).orElseThrow();
  }

  private Optional<StepDefinition> find(String step) {
    return providers().stream()
        .filter(provider -> provider.id().equalsIgnoreCase(step))
        .findFirst();
  }
}
