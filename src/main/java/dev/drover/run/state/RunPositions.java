package dev.drover.run.state;

import static java.util.function.Predicate.not;

import dev.drover.plan.StepDefinition;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.run.checkpoint.Checkpoints;
import dev.drover.run.queue.Lineage;
import dev.drover.run.queue.RunKind;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.StoredRun;
import dev.drover.sql.Database;
import dev.drover.step.Extent;
import dev.drover.step.Positions;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The positions that a run reads from. What it reads is kept with it, for its resume and its undo.
 */
public record RunPositions(
    StoredRun run,
    Database repository,
    Lineage lineage,
    RunQueue queue,
    StateCheck check,
    DryStates dry)
    implements Positions {
  private interface Work<T> {
    T on(StateRows task, StateRows own) throws SQLException;
  }

  private <T> T asOwner(String step, Work<T> work) {
    return repository.transact(
        session -> {
          new Checkpoints(session, run).requireOwnership();
          return work.on(
              StateRows.ofTask(session, run.task, step), StateRows.ofRun(session, run, step));
        });
  }

  /** A replay reads an incremental provider only to fill a lookup, which needs all of it. */
  @Override
  public Extent extent() {
    return run.kind == RunKind.REPLAY ? new Extent(true, null) : run.readExtent();
  }

  @Override
  public @Nullable Position start(String step) {
    return asOwner(
            step,
            (task, own) -> {
              if (own.get(StateRows.POSITION).isEmpty() || run.dryRun) {
                own.setPosition(StateRows.POSITION, dry.position(task));
                if (extent().window() == null) {
                  check.begin(step, task, own);
                }
              }
              return extent().window() != null || check.positionHolds(step, task, own)
                  ? Optional.ofNullable(own.position(StateRows.POSITION))
                  : Optional.<Position>empty();
            })
        .orElse(null);
  }

  @Override
  public void reached(String step, Position position) {
    asOwner(
        step,
        (task, own) -> {
          own.setPosition(StateRows.REACHED, position);
          return true;
        });
  }

  @Override
  public Set<String> loaded(String step) {
    return asOwner(
        step,
        (task, own) -> {
          Set<String> loaded = new HashSet<>(extent().full() ? Set.of() : task.files().keySet());
          loaded.removeAll(own.files().keySet());
          return loaded;
        });
  }

  @Override
  public Set<String> take(String step, Map<String, String> files) {
    return asOwner(
        step,
        (task, own) -> {
          if (own.get(StateRows.CHOSEN).isEmpty()) {
            Map<String, String> chosen = new HashMap<>(files);
            chosen.keySet().removeAll(extent().full() ? Set.of() : task.files().keySet());
            chosen.keySet().removeAll(extent().full() ? Set.of() : dry.files(task));
            chosen.put(StateRows.CHOSEN, "");
            own.put(chosen);
            check.begin(step, task, own);
          }
          Set<String> chosen = own.files().keySet();
          check.checkFiles(step, files.keySet(), chosen, task, own);
          own.setWords(
              StateRows.MISSED,
              chosen.stream().filter(not(files::containsKey)).collect(Collectors.toSet()));
          return chosen;
        });
  }

  /** The runs that the chain of these steps has started have ended well. */
  public void release(List<String> steps) {
    check.providers().stream()
        .map(StepDefinition::id)
        .filter(steps::contains)
        .forEach(
            step ->
                asOwner(
                    step,
                    (task, own) -> {
                      new PositionMoves(task.session(), run, step).release(run.id);
                      return true;
                    }));
  }

  /** The run is a dry one, and has ended well. */
  public void endDry() {
    check
        .providers()
        .forEach(
            step ->
                asOwner(
                    step.id(),
                    (task, own) -> {
                      dry.advance(task, own);
                      return true;
                    }));
  }

  /**
   * Takes, by provider, the consumers that append its records. Refuses if an earlier run has
   * appended some of those and left the position where it was.
   */
  public void beginAppending(Map<String, Set<String>> appenders) {
    appenders.forEach(
        (provider, consumers) -> {
          if (run.kind != RunKind.LOAD
              || (extent().window() != null
                  && asOwner(provider, (task, own) -> own.get(StateRows.CHOSEN).isEmpty()))) {
            return;
          }
          asOwner(provider, (task, own) -> task.get(StateRows.APPENDING))
              .filter(id -> !id.equals(run.id) && !extent().full())
              .flatMap(queue::find)
              .filter(earlier -> hasAppended(earlier, consumers) && !lineage.isUndone(earlier))
              .ifPresent(
                  earlier -> {
                    throw new DroverException(
                            ErrorCode.WRONG_STATUS,
                            "The run %s stopped after it had appended some of these records, and they would be appended twice. Resume that run; or remove its rows, and set the task's state again."
                                .formatted(earlier.id))
                        .inStep(provider);
                  });
          asOwner(
              provider,
              (task, own) -> {
                task.put(run.dryRun ? Map.of() : Map.of(StateRows.APPENDING, run.id));
                return true;
              });
        });
  }

  private boolean hasAppended(StoredRun earlier, Set<String> consumers) {
    return Checkpoints.read(repository, earlier).stream()
        .filter(row -> consumers.contains(row.step()))
        .anyMatch(row -> row.standing().rowsWritten() > 0 || row.pending() != null);
  }
}
