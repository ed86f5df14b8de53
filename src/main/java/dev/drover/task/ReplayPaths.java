package dev.drover.task;

import dev.drover.transformer.Join;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which steps a replay can take skipped records through, and which it must run whole again. */
final class ReplayPaths {
  private final List<StepDefinition> steps;
  private final TaskGraph graph;

  ReplayPaths(List<StepDefinition> steps, TaskGraph graph) {
    this.steps = steps;
    this.graph = graph;
  }

  /** The steps that only fill lookups. They read their inputs as they are now. */
  Set<String> readAfresh() {
    return IntStream.range(0, steps.size())
        .mapToObj(this::lookupSide)
        .filter(this::onlyFillsLookups)
        .flatMap(Set::stream)
        .map(position -> steps.get(position).id())
        .collect(Collectors.toSet());
  }

  /** Why the records that these consumers skipped cannot be replayed soundly. */
  Optional<String> problemFor(Set<String> consumers) {
    Set<String> afresh = readAfresh();
    return IntStream.range(0, steps.size())
        .filter(position -> consumers.contains(steps.get(position).id()))
        .boxed()
        .flatMap(position -> graph.upTo(position).stream())
        .filter(position -> !afresh.contains(steps.get(position).id()))
        .flatMap(
            position ->
                obstacle(position)
                    .map(
                        why ->
                            "The skipped records came through %s, %s. Mend the input, and run the task again."
                                .formatted(steps.get(position).id(), why))
                    .stream())
        .findFirst();
  }

  private Optional<String> obstacle(int position) {
    StepDefinition step = steps.get(position);
    if (step instanceof GroupStep) {
      return Optional.of("which groups them with records that a replay does not have");
    } else if (step instanceof DeduplicateStep) {
      return Optional.of("which compares them with records that a replay does not have");
    } else if (step instanceof JoinStep join && join.mode() != Join.Mode.LOOKUP) {
      return Optional.of("which may make several records of one, some of them loaded already");
    } else if (!onlyFillsLookups(lookupSide(position))) {
      return Optional.of("whose second input cannot be read again without loading it again");
    }
    return Optional.empty();
  }

  private Set<Integer> lookupSide(int position) {
    return steps.get(position) instanceof JoinStep && graph.sourcesOf(position).size() == 2
        ? graph.sourcesOf(position).get(1).map(port -> graph.upTo(port.step())).orElse(Set.of())
        : Set.of();
  }

  private boolean onlyFillsLookups(Set<Integer> side) {
    return side.stream()
        .allMatch(
            position ->
                steps.get(position).onError().isEmpty()
                    && graph.edgesOf(position).stream()
                        .allMatch(
                            edge -> {
                              int next = graph.positionOf(edge.toStep());
                              return side.contains(next)
                                  || (steps.get(next) instanceof JoinStep && edge.input() == 1);
                            }));
  }
}
