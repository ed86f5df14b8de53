package dev.drover.task;

import static java.util.Objects.requireNonNull;

import dev.drover.definition.Place;
import dev.drover.plan.PlannedStep;
import dev.drover.plan.Planning;
import dev.drover.plan.Shape;
import dev.drover.plan.StepContext;
import dev.drover.plan.StepDefinition;
import dev.drover.plan.StepDraft;
import dev.drover.step.Workspace;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has each step plan itself, given what feeds it. Steps go by their position in the definition. */
public record StepPlanner(List<StepDefinition> steps, TaskGraph graph, Place place) {
  /** The drafts hold every step that feeds this one. A watched output counts as linked. */
  public StepDraft draft(
      int position, Map<Integer, StepDraft> drafts, Planning chain, Set<Integer> watched) {
    List<Shape> upstream =
        graph.sourcesOf(position).stream()
            .map(
                port ->
                    port.map(
                            source ->
                                requireNonNull(drafts.get(source.step()))
                                    .outputs()
                                    .get(source.output()))
                        .orElse(Shape.UNKNOWN))
            .toList();
    StepDefinition step = steps.get(position);
    Place here = place.index(position);
    Planning pass = chain.workspace() == null ? chain : chain.after(idsUpTo(position));
    Set<Integer> linked =
        Stream.concat(
                watched.stream(), graph.edgesOf(position).stream().map(PlannedStep.Edge::output))
            .collect(Collectors.toSet());
    IntPredicate lacksHeader =
        input ->
            graph
                .sourcesOf(position)
                .get(input)
                .filter(source -> chain.after(idsUpTo(source.step())).readsFileWithoutHeader())
                .isPresent();
    return step.plan(new StepContext(pass, upstream, lacksHeader, linked, steps.size(), here));
  }

  private List<String> idsUpTo(int position) {
    return graph.upTo(position).stream().map(fed -> steps.get(fed).id()).toList();
  }

  /** The steps at those positions, in that order. */
  List<PlannedStep> finish(
      Collection<Integer> positions, Map<Integer, StepDraft> drafts, Workspace workspace) {
    return positions.stream()
        .map(
            position ->
                new PlannedStep(
                    steps.get(position).id(),
                    requireNonNull(drafts.get(position)).work().apply(workspace),
                    graph.edgesOf(position)))
        .toList();
  }
}
