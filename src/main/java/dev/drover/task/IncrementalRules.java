package dev.drover.task;

import dev.drover.definition.Place;
import dev.drover.plan.Combining;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDefinition;
import dev.drover.plan.Writing;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What may follow a provider that gives only what is new. */
record IncrementalRules(
    List<StepDefinition> steps, TaskGraph graph, Map<String, Writing> writing, Place place) {
  /** Refuses what would lose or double rows, or store what holds only for a part of them. */
  void check() {
    for (int position = 0; position < steps.size(); position++) {
      if (steps.get(position).combining() == Combining.MATCHES_QUIETLY) {
        checkLookup(position);
      }
      for (StepDefinition provider : feeding(position)) {
        checkConsumer(position, provider);
      }
    }
  }

  private void checkConsumer(int position, StepDefinition provider) {
    StepDefinition step = steps.get(position);
    Place here = place.index(position);
    Writing how = writingOf(step);
    if (how == Writing.REPLACES) {
      here.problem(
          ("%s gives only what is new, so %s would remove all that earlier runs have"
                  + " loaded. Take out clear, replace-all, closeMissing and snapshot; for a"
                  + " file, set clear: false or put ${run} in its name.")
              .formatted(provider.id(), step.id()));
    } else if ((how == Writing.APPENDS_ROWS || how == Writing.APPENDS_TO_FILE)
        && provider.behaviour().increments() == StepBehaviour.Increments.OVERLAPPING) {
      here.problem(
          "%s gives some records again in the next run, and %s would append them twice. %s, or set strict: true for an ever-growing id."
              .formatted(
                  provider.id(),
                  step.id(),
                  step.behaviour().writes().isExternal()
                      ? "Have its INSERT update or pass over a key that is there"
                      : "Give it a key to match on"));
    } else if (writing.get(step.id()) == Writing.MERGES) {
      graph.upTo(position).stream()
          .filter(
              between ->
                  steps.get(between).combining() == Combining.TOTALS
                      && providersUpTo(between).contains(provider))
          .findFirst()
          .ifPresent(
              group ->
                  here.problem(
                      "%s gives only what is new, so %s would put the figures of %s for those records in place of the figures for all. Load the records into a table, and group that in a later chain."
                          .formatted(provider.id(), step.id(), steps.get(group).id())));
    }
  }

  /** Only a file that is joined to itself is sure to bring its matches with it. */
  private void checkLookup(int position) {
    List<List<StepDefinition>> inputs =
        graph.sourcesOf(position).stream()
            .map(source -> source.map(port -> providersUpTo(port.step())).orElse(List.of()))
            .toList();
    inputs.stream()
        .skip(1)
        .flatMap(List::stream)
        .filter(
            provider ->
                provider.behaviour().reads().file() == null || !inputs.get(0).contains(provider))
        .findFirst()
        .ifPresent(
            provider ->
                place
                    .index(position)
                    .problem(
                        "%s gives only what is new, so %s would miss the matches that earlier runs have read. Read all of it, or load it into a table and join that."
                            .formatted(provider.id(), steps.get(position).id())));
  }

  private Writing writingOf(StepDefinition step) {
    StepBehaviour behaviour = step.behaviour();
    Writing noted = writing.getOrDefault(step.id(), Writing.MERGES);
    if (noted == Writing.REPLACES && behaviour.writes().isFileOfRun()) {
      return Writing.MERGES;
    }
    return behaviour.consumer() != null && Boolean.TRUE.equals(behaviour.consumer().clear())
        ? Writing.REPLACES
        : noted;
  }

  private List<StepDefinition> feeding(int position) {
    return steps.get(position).behaviour().consumer() == null ? List.of() : providersUpTo(position);
  }

  private List<StepDefinition> providersUpTo(int position) {
    return graph.upTo(position).stream()
        .map(steps::get)
        .filter(step -> step.behaviour().increments() != StepBehaviour.Increments.NONE)
        .toList();
  }

  /** By provider, the consumers of the chain that must not be given one of its records twice. */
  Map<String, Set<String>> appenders(List<Integer> chain) {
    Map<String, Set<String>> appenders = new HashMap<>();
    for (int position : chain) {
      String id = steps.get(position).id();
      if (writing.get(id) == Writing.APPENDS_ROWS || writing.get(id) == Writing.HANDS_ON) {
        feeding(position).stream()
            .filter(
                provider -> provider.behaviour().increments() == StepBehaviour.Increments.DISJOINT)
            .forEach(
                provider ->
                    appenders.computeIfAbsent(provider.id(), unused -> new HashSet<>()).add(id));
      }
    }
    return appenders;
  }
}
