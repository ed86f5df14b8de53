package dev.drover.consumer.tasks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Binder;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.plan.ParameterDefinition;
import dev.drover.plan.Planning;
import dev.drover.plan.link.FieldList;
import dev.drover.record.BadValue;
import dev.drover.record.Cell;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.repository.ObjectKind;
import dev.drover.step.ChildRuns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters that a step gives to the tasks that it runs, as one list of fields with formulas.
 */
final class ChildParameters {
  /** The child is counted from 0, in the step's list. */
  private record Given(int child, String id, Field field, FieldList.Own formula) {}

  private final List<TasksStep.ChildTask> children;
  private final Planning planning;
  private final List<Given> given = new ArrayList<>();

  ChildParameters(List<TasksStep.ChildTask> children, Planning planning, Place place) {
    this.children = children;
    this.planning = planning;
    for (int child = 0; child < children.size(); child++) {
      String task = children.get(child).task();
      if (planning
          .catalog()
          .expect(task, ObjectKind.TASK::equals, "task", place.index(child).key("task"))) {
        match(child, declaredBy(task), place.index(child).key("parameters"));
      }
    }
  }

  private List<ParameterDefinition> declaredBy(String task) {
    return planning
        .catalog()
        .find(task)
        .orElseThrow()
        .path("parameters")
        .valueStream()
        .map(parameter -> Binder.bind(parameter, ParameterDefinition.class, Place.root()))
        .toList();
  }

  private void match(int child, List<ParameterDefinition> declared, Place place) {
    String task = children.get(child).task();
    Map<String, ParameterDefinition> left = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    declared.forEach(parameter -> left.put(parameter.id(), parameter));
    children
        .get(child)
        .parameters()
        .forEach(
            (id, formula) -> {
              ParameterDefinition parameter = left.remove(id);
              if (parameter == null) {
                place
                    .key(id)
                    .problem(
                        "%s has no such parameter, or it is given twice.%s"
                            .formatted(task, Identifiers.suggestion(id, left.keySet())));
              } else {
                // No formula can name this identifier, so it hides no field. Null must not pass for
                // the default.
                Field field =
                    Field.of(
                            task + "." + parameter.id(),
                            parameter.type() == null ? FieldType.UNTYPED : parameter.fieldType())
                        .withRequired(true);
                given.add(
                    new Given(
                        child, parameter.id(), field, new FieldList.Own(formula, place.key(id))));
              }
            });
    left.values().stream()
        .filter(parameter -> parameter.fallback() == null)
        .forEach(
            parameter ->
                place.problem(
                    "The parameter %s of %s has no default, so it must be given."
                        .formatted(parameter.id(), task)));
  }

  FieldList asFields() {
    return new FieldList(
        new Fields(given.stream().map(Given::field).toList()),
        IntStream.range(0, given.size())
            .boxed()
            .collect(
                Collectors.toMap(Function.identity(), position -> given.get(position).formula())),
        Set.of());
  }

  /** For formulas that read no record. */
  @Nullable Object[] evaluate() {
    return given.stream()
        .map(one -> planning.evaluate(one.formula().text(), one.field(), one.formula().place()))
        .toArray();
  }

  /** A child gets only text, and reads that of a parameter without a type by its shape. */
  static Object textOf(Cell cell) {
    if (cell.needsItsSpelling()) {
      throw BadValue.of(
          cell.text(),
          "would be read by the task as another value than the file means. Give the parameter a"
              + " type: date, datetime, real or string.");
    }
    return requireNonNull(Values.convert(cell, FieldType.TEXT));
  }

  /** Takes a value for each field. */
  List<ChildRuns.Request> requests(@Nullable Object[] values) {
    List<ChildRuns.Request> requests =
        children.stream()
            .map(child -> new ChildRuns.Request(child.task(), Json.object(), new HashMap<>()))
            .toList();
    for (int position = 0; position < values.length; position++) {
      Given one = given.get(position);
      ChildRuns.Request request = requests.get(one.child());
      ((ObjectNode) request.parameters()).put(one.id(), Values.textOrNull(values[position]));
      // The name alone would be looked for in the files folder.
      planning
          .parameters()
          .upload(one.formula().text().strip().replaceFirst("^\\$(\\w+)$", "\\${$1}"))
          .ifPresent(bytes -> request.uploads().put(one.id(), bytes));
    }
    return requests;
  }
}
