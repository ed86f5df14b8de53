package dev.drover.task;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.plan.Combining;
import dev.drover.plan.Endpoint;
import dev.drover.plan.StepDefinition;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The ways from a provider to its consumers. A position says only that the records before it have
 * gone those ways: another target has not had them, and another condition may let more through.
 */
public record Routes(TaskDefinition task, StepLocations locations) {
  private static final Pattern PARAMETER = Pattern.compile("[$:](\\w+)");

  /** A digest of each. It leaves out the steps' ids, and whatever only changes values. */
  public Set<String> from(StepDefinition provider) {
    TaskGraph graph = new TaskGraph(task.steps(), Place.root());
    int start = graph.positionOf(provider.id());
    Set<String> routes = new TreeSet<>();
    for (int end = 0; end < task.steps().size(); end++) {
      StepDefinition step = task.steps().get(end);
      if (step.behaviour().consumer() != null && graph.upTo(end).contains(start)) {
        routes.add(
            DigestUtils.sha256Hex(Json.write(List.of(targetOf(step), choices(graph, start, end)))));
      }
    }
    return routes;
  }

  private List<Object> targetOf(StepDefinition consumer) {
    Endpoint target = consumer.behaviour().writes();
    return List.of(
        target.object() == null ? "" : locations.written(consumer).orElse(""),
        target.isFileOfRun() ? "" : requireNonNullElse(target.file(), ""),
        Identifiers.fold(requireNonNullElse(target.connection(), "")),
        consumer.behaviour().starts().stream().map(Identifiers::fold).sorted().toList(),
        consumer.conditions().stream().map(Routes::withoutLayout).toList());
  }

  /** The conditions and the outputs that are taken on the way. */
  private List<String> choices(TaskGraph graph, int start, int end) {
    List<String> choices = new ArrayList<>();
    Set<Integer> deciding = new LinkedHashSet<>();
    for (int position : graph.upTo(end)) {
      Set<Integer> feeding = graph.upTo(position);
      if (feeding.contains(start)) {
        StepDefinition step = task.steps().get(position);
        boolean dropsUnmatched =
            step.combining() == Combining.MATCHES_QUIETLY && !step.conditions().isEmpty();
        deciding.addAll(dropsUnmatched ? feeding : Set.of(position));
        graph.sourcesOf(position).stream()
            .flatMap(Optional::stream)
            .filter(port -> port.output() > 0)
            .forEach(port -> choices.add("O" + port.output()));
      }
    }
    deciding.stream()
        .map(task.steps()::get)
        .filter(step -> step.behaviour().consumer() == null)
        .flatMap(step -> step.conditions().stream())
        .forEach(condition -> choices.add(withValues(withoutLayout(condition))));
    return choices;
  }

  private String withValues(String condition) {
    Map<String, Object> values = locations.parameters().values();
    return PARAMETER
        .matcher(condition)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(
                    Json.write(Values.text(values.getOrDefault(name.group(1), name.group())))));
  }

  private static String withoutLayout(String text) {
    return text.strip().replaceAll("\\s+", " ");
  }
}
