package dev.drover.task;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Place;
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
  /** Refuses what would lose or double rows. */
  void check() {
    for (int position = 0; position < steps.size(); position++) {
      StepDefinition step = steps.get(position);
      for (StepDefinition provider : feeding(position)) {
        Writing how = writingOf(step);
        if (how == Writing.REPLACES) {
          place
              .index(position)
              .problem(
                  ("%s gives only what is new, so %s would remove all that earlier runs have"
                          + " loaded. Take out clear, replace-all, closeMissing and snapshot; for a"
                          + " file, set clear: false or put ${run} in its name.")
                      .formatted(provider.id(), step.id()));
        } else if (how != Writing.MERGES
            && provider.behaviour().increments() == StepBehaviour.Increments.OVERLAPPING) {
          place
              .index(position)
              .problem(
                  "%s gives some records again in the next run, and %s would append them twice. Give it a key to match on, or set strict: true for an ever-growing id."
                      .formatted(provider.id(), step.id()));
        }
      }
    }
  }

  private Writing writingOf(StepDefinition step) {
    StepBehaviour behaviour = step.behaviour();
    Writing noted = writing.getOrDefault(step.id(), Writing.MERGES);
    if (noted == Writing.REPLACES
        && requireNonNullElse(behaviour.writes().file(), "").contains("${")) {
      return Writing.MERGES;
    }
    return behaviour.consumer() != null && Boolean.TRUE.equals(behaviour.consumer().clear())
        ? Writing.REPLACES
        : noted;
  }

  private List<StepDefinition> feeding(int position) {
    return steps.get(position).behaviour().consumer() == null
        ? List.of()
        : graph.upTo(position).stream()
            .map(steps::get)
            .filter(step -> step.behaviour().increments() != StepBehaviour.Increments.NONE)
            .toList();
  }

  /** By provider, the consumers of the chain that append its records to a table. */
  Map<String, Set<String>> appenders(List<Integer> chain) {
    Map<String, Set<String>> appenders = new HashMap<>();
    for (int position : chain) {
      String id = steps.get(position).id();
      if (writing.get(id) == Writing.APPENDS_ROWS) {
        feeding(position)
            .forEach(
                provider ->
                    appenders.computeIfAbsent(provider.id(), unused -> new HashSet<>()).add(id));
      }
    }
    return appenders;
  }
}
