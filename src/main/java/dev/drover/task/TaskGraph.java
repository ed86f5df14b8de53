package dev.drover.task;

import dev.drover.definition.Place;
import dev.drover.plan.PlannedStep;
import dev.drover.plan.StepDefinition;
import dev.drover.plan.StepPorts;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which step feeds which. Steps go by their position in the definition. */
public final class TaskGraph {
  /** An output of a step. */
  public record Port(int step, int output) {}

  private final List<StepDefinition> steps;
  private final Place place;
  private final Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** By step, then input. Empty where the link is broken. */
  private final List<List<Optional<Port>>> sources = new ArrayList<>();

  private final List<List<PlannedStep.Edge>> edges = new ArrayList<>();
  private final List<List<Integer>> chains;

  TaskGraph(List<StepDefinition> steps, Place place) {
    this.steps = steps;
    this.place = place;
    Set<String> seen = new HashSet<>();
    for (int step = 0; step < steps.size(); step++) {
      place.index(step).key("id").identifier(steps.get(step).id(), seen);
      positions.putIfAbsent(steps.get(step).id(), step);
      edges.add(new ArrayList<>());
      checkPorts(portsOf(step));
    }
    for (int step = 0; step < steps.size(); step++) {
      List<Optional<Port>> ports = new ArrayList<>();
      for (StepPorts.Input inlet : portsOf(step).inputs()) {
        Optional<Port> port = find(inlet.link().from(), inlet.place().key("from"));
        if (port.isPresent()) {
          edges
              .get(port.get().step())
              .add(
                  new PlannedStep.Edge(
                      port.get().output(), steps.get(step).id(), ports.size(), inlet.port()));
        }
        ports.add(port);
      }
      sources.add(ports);
    }
    chains = findChains();
  }

  List<Optional<Port>> sourcesOf(int step) {
    return sources.get(step);
  }

  /** From 0, or -1. */
  int positionOf(String id) {
    return positions.getOrDefault(id, -1);
  }

  /** The step and all that feed it, however far up, each after those that feed it. */
  public Set<Integer> upTo(int step) {
    Set<Integer> ordered = new LinkedHashSet<>();
    visit(step, new HashSet<>(), ordered);
    return ordered;
  }

  List<PlannedStep.Edge> edgesOf(int step) {
    return edges.get(step);
  }

  /** In the order listed. Within one, a step follows those that feed it, first inputs first. */
  public List<List<Integer>> chains() {
    return chains;
  }

  boolean isEnabled(List<Integer> chain) {
    return chain.stream().allMatch(position -> steps.get(position).common().enabled());
  }

  StepPorts portsOf(int step) {
    return steps.get(step).ports(place.index(step));
  }

  private static void checkPorts(StepPorts ports) {
    Set<String> inputs = new HashSet<>();
    ports.inputs().forEach(input -> checkPort(input.port(), inputs, input.portPlace()));
    Set<String> outputs = new HashSet<>();
    ports.allOutputs().forEach(output -> checkPort(output.port(), outputs, output.place()));
  }

  private static void checkPort(String id, Set<String> seen, Place place) {
    if (!Identifiers.isValidPort(id)) {
      place.problem("A port's identifier is up to 60 Latin letters, digits and _.");
    } else if (!seen.add(Identifiers.fold(id))) {
      place.problem("This step has another port " + id + ".");
    }
  }

  public Optional<Port> find(String from, Place at) {
    String[] parts = from.split("\\.", 2);
    Integer step = positions.get(parts[0]);
    if (step == null) {
      at.problem(
          "There is no step "
              + Values.quote(parts[0])
              + "."
              + Identifiers.suggestion(parts[0], positions.keySet()));
      return Optional.empty();
    }
    List<String> ports = portsOf(step).outputNames();
    int output =
        parts.length == 1
            ? 0
            : ports.stream().map(Identifiers::fold).toList().indexOf(Identifiers.fold(parts[1]));
    if (ports.isEmpty()) {
      at.problem(
          "%s is a chain of its own, and gives no records. To run after it, list the chain after it."
              .formatted(parts[0]));
      return Optional.empty();
    } else if (output < 0 && !portsOf(step).isUnknown()) {
      at.problem(
          "%s has no output %s. Its outputs are: %s."
              .formatted(parts[0], Values.quote(parts[1]), String.join(", ", ports)));
    }
    return output < 0 ? Optional.empty() : Optional.of(new Port(step, output));
  }

  private List<List<Integer>> findChains() {
    Set<Integer> ordered = new LinkedHashSet<>();
    // From the ends, so that a union's providers are read in its order and nothing is spooled.
    IntStream.range(0, steps.size())
        .boxed()
        .sorted(Comparator.comparing(step -> !edges.get(step).isEmpty()))
        .forEach(step -> visit(step, new HashSet<>(), ordered));
    int[] first = IntStream.range(0, steps.size()).toArray();
    for (int step = 0; step < steps.size(); step++) {
      for (Port source : sources.get(step).stream().flatMap(Optional::stream).toList()) {
        int kept = Math.min(first[step], first[source.step()]);
        int merged = Math.max(first[step], first[source.step()]);
        Arrays.setAll(first, other -> first[other] == merged ? kept : first[other]);
      }
    }
    return List.copyOf(
        ordered.stream()
            .collect(Collectors.groupingBy(step -> first[step], TreeMap::new, Collectors.toList()))
            .values());
  }

  private void visit(int step, Set<Integer> path, Set<Integer> ordered) {
    if (ordered.contains(step)) {
      return;
    }
    path.add(step);
    List<Optional<Port>> ports = sources.get(step);
    List<StepPorts.Input> inputs = portsOf(step).inputs();
    // A step can do nothing until it has all of its lookups.
    for (int input :
        IntStream.range(0, inputs.size())
            .boxed()
            .sorted(Comparator.comparing(number -> !inputs.get(number).isLookup()))
            .toList()) {
      Port source = ports.get(input).orElse(null);
      if (source != null && path.contains(source.step())) {
        inputs
            .get(input)
            .place()
            .key("from")
            .problem(
                "This link closes a cycle: %s is fed by %s."
                    .formatted(steps.get(source.step()).id(), steps.get(step).id()));
        ports.set(input, Optional.empty());
      } else if (source != null) {
        visit(source.step(), path, ordered);
      }
    }
    path.remove(step);
    ordered.add(step);
  }
}
