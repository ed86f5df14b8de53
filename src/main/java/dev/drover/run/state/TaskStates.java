package dev.drover.run.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Json;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDefinition;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.repository.ObjectKind;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.StoredObject;
import dev.drover.sql.Database;
import dev.drover.step.Positions;
import dev.drover.task.TaskDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Shows, sets and forgets how far a task's incremental providers have read. */
@ApplicationScoped
public class TaskStates {
  private final ObjectStore store;
  private final Database repository;

  TaskStates(ObjectStore store, Database repository) {
    this.store = store;
    this.repository = repository;
  }

  /** By step that has read: its position, or the names of its files. */
  public JsonNode get(String task) {
    List<StepDefinition> providers = providersOf(task);
    return repository.transact(
        session -> {
          ObjectNode state = Json.object();
          for (StepDefinition step : providers) {
            StateRows rows = StateRows.ofTask(session, task, step.id());
            Positions.Position position =
                readsFiles(step) ? null : rows.position(StateRows.POSITION);
            Set<String> names = readsFiles(step) ? new TreeSet<>(rows.files().values()) : Set.of();
            if (position != null
                && Positions.parse(position.value(), step.id()) instanceof BigDecimal number) {
              state.put(step.id(), number);
            } else if (position != null) {
              state.put(step.id(), position.shown());
            } else if (!names.isEmpty()) {
              names.forEach(state.putArray(step.id())::add);
            }
          }
          return state;
        });
  }

  /** Only the steps that are given change. Null forgets one, and a list the files that it lacks. */
  public void set(String task, JsonNode state) {
    List<StepDefinition> providers = providersOf(task);
    if (!state.isObject()) {
      throw new DroverException(ErrorCode.INVALID_REQUEST, "Expected {\"step\": value}.");
    }
    repository.transact(
        session -> {
          for (Map.Entry<String, JsonNode> given : state.properties()) {
            StepDefinition step =
                providers.stream()
                    .filter(provider -> provider.id().equalsIgnoreCase(given.getKey()))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            new DroverException(
                                ErrorCode.INVALID_REQUEST,
                                "The task has no step %s with incremental or newFilesOnly.%s"
                                    .formatted(
                                        Values.quote(given.getKey()),
                                        Identifiers.suggestion(
                                            given.getKey(),
                                            providers.stream().map(StepDefinition::id).toList()))));
            StateRows rows = StateRows.ofTask(session, task, step.id());
            set(rows, step, given.getValue());
            rows.setWords(StateRows.ROUTES, Set.of());
          }
          return true;
        });
  }

  private static void set(StateRows rows, StepDefinition step, JsonNode value) throws SQLException {
    rows.remove(List.of(StateRows.APPENDING, StateRows.LEFT_IN_FILE));
    if (value.isNull()) {
      rows.clear();
    } else if (readsFiles(step)) {
      Map<String, String> loaded = rows.files();
      Set<String> kept = value.valueStream().map(JsonNode::asText).collect(Collectors.toSet());
      if (!value.isArray() || !Set.copyOf(loaded.values()).containsAll(kept)) {
        throw new DroverException(
            ErrorCode.INVALID_REQUEST,
            step.id()
                + ": expected the list of loaded files, without those that are to be loaded"
                + " again.");
      }
      loaded.values().removeIf(kept::contains);
      rows.remove(loaded.keySet());
    } else {
      String text = value.isValueNode() ? value.asText() : value.toString();
      Object parsed = Positions.parse(text, step.id());
      rows.setPosition(StateRows.POSITION, new Positions.Position(Values.text(parsed), null, text));
    }
  }

  public void forget(String task) {
    StoredObject stored = store.get(task, ObjectKind.TASK);
    repository.transact(
        session ->
            session.update("DELETE FROM _drover_state WHERE folded_task = ?", stored.foldedId));
  }

  private static boolean readsFiles(StepDefinition step) {
    return step.behaviour().reads().file() != null;
  }

  private List<StepDefinition> providersOf(String task) {
    return TaskDefinition.of(store.get(task, ObjectKind.TASK).definition()).steps().stream()
        .filter(step -> step.behaviour().increments() != StepBehaviour.Increments.NONE)
        .toList();
  }
}
