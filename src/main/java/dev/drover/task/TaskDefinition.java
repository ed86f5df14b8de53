package dev.drover.task;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Binder;
import dev.drover.definition.Heading;
import dev.drover.definition.Inline;
import dev.drover.definition.OneOf;
import dev.drover.definition.Place;
import dev.drover.definition.Scalar;
import dev.drover.plan.OnError;
import dev.drover.plan.ParameterDefinition;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDefinition;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A task as its definition gives it. */
public record TaskDefinition(
    @Inline Heading heading,
    List<ParameterDefinition> parameters,
    @OneOf(StepTypes.class) List<StepDefinition> steps,
    List<TriggerDefinition> triggers,
    @Nullable String onSuccess,
    @Nullable String onPartial,
    @Nullable String onFailure,
    @Nullable Handler handler) {

  /** A class's name, or that with options. */
  @Scalar(
      schema =
          "{type: [string, object], properties: {class: {type: string}, options: {type: object}},"
              + " required: [class]}")
  public record Handler(String className, @Nullable JsonNode options) {
    public static Handler parse(JsonNode node) {
      if (node.isTextual()) {
        return new Handler(node.asText(), null);
      } else if (node.path("class").isTextual()
          && node.size() == (node.path("options").isObject() ? 2 : 1)) {
        return new Handler(node.path("class").asText(), node.get("options"));
      }
      throw new IllegalArgumentException("Expected a class's name, or {class, options}.");
    }
  }

  /** For a definition that was checked when it was saved. */
  public static TaskDefinition of(JsonNode saved) {
    return Binder.bind(saved, TaskDefinition.class, Place.root());
  }

  Set<String> objectsUsed() {
    List<StepBehaviour> behaviours = steps.stream().map(StepDefinition::behaviour).toList();
    return Stream.of(
            behaviours.stream()
                .flatMap(step -> Stream.of(step.reads(), step.writes()))
                .flatMap(endpoint -> Stream.of(endpoint.object(), endpoint.connection())),
            TaskCalls.startedBy(this).stream(),
            Stream.of(onSuccess, onPartial, onFailure),
            triggers.stream().flatMap(trigger -> Stream.of(trigger.event(), trigger.connection())),
            behaviours.stream()
                .flatMap(step -> Stream.ofNullable(step.onError()))
                .map(OnError::event))
        .flatMap(Function.identity())
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }

  /** The positions of the steps, chain by chain, each after those that feed it. */
  public List<Integer> runOrder() {
    return new TaskGraph(steps, Place.root()).chains().stream().flatMap(List::stream).toList();
  }

  /** The steps of each chain that is switched on. */
  public List<List<StepDefinition>> chains() {
    TaskGraph graph = new TaskGraph(steps, Place.root());
    return graph.chains().stream()
        .filter(graph::isEnabled)
        .map(chain -> chain.stream().map(steps::get).toList())
        .toList();
  }

  /** Why the records that these consumers skipped cannot be replayed safely. */
  public Optional<String> replayProblem(Set<String> consumers, Predicate<String> hasSkipped) {
    return new ReplayPaths(steps, new TaskGraph(steps, Place.root()))
        .problemFor(consumers, hasSkipped);
  }

  /** The steps that a replay runs whole, because they fill lookups. */
  public Set<String> readAfresh() {
    return new ReplayPaths(steps, new TaskGraph(steps, Place.root())).readAfresh();
  }
}
