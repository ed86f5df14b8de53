package dev.drover.trigger;

import static java.util.Objects.requireNonNull;

import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.repository.ObjectKind;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.StoredObject;
import dev.drover.task.TaskDefinition;
import dev.drover.task.TriggerDefinition;
import dev.drover.task.schedule.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;

/** A trigger of a saved task. The number is its place in the task's list, from 1. */
record ArmedTrigger(String task, int number, TriggerDefinition definition) {
  static List<ArmedTrigger> allIn(ObjectStore store) {
    return store.tasksMentioning("triggers").stream().flatMap(task -> of(task).stream()).toList();
  }

  private static List<ArmedTrigger> of(StoredObject task) {
    List<TriggerDefinition> triggers = TaskDefinition.of(task.definition()).triggers();
    return IntStream.range(0, triggers.size())
        .filter(position -> triggers.get(position).enabled())
        .mapToObj(position -> new ArmedTrigger(task.id, position + 1, triggers.get(position)))
        .toList();
  }

  /** No step's route can have this id, since an identifier has no hyphen. */
  String routeId() {
    return task + ".trigger-" + number;
  }

  /** The same on every instance, for as long as the trigger stays as it is. */
  String scheduleName() {
    return Identifiers.fold(task)
        + "."
        + DigestUtils.sha256Hex(Json.write(definition)).substring(0, 16);
  }

  Schedule schedule() {
    try {
      return new Schedule(requireNonNull(definition.cron()), definition.zoneId());
    } catch (IllegalArgumentException e) {
      // It was saved under looser rules.
      throw new DroverException(
          ErrorCode.INVALID_DEFINITION, "The schedule cannot be read. " + e.getMessage(), e);
    }
  }

  String scheduleUri() {
    return "direct:" + routeId();
  }

  /** The task as it is now, if it still has this trigger. */
  Optional<StoredObject> current(ObjectStore store) {
    return store
        .find(task)
        .filter(
            object ->
                object.kind.equals(ObjectKind.TASK.label())
                    && TaskDefinition.of(object.definition()).triggers().contains(definition));
  }
}
