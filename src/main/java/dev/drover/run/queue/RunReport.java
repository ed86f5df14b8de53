package dev.drover.run.queue;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.flow.Count;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a run that changes while it works. It is stored as JSON. */
public record RunReport(
    @Nullable Failure error,
    List<String> warnings,
    Progress progress,
    Map<String, Map<String, Long>> steps,
    @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Long> links) {
  static final RunReport NOTHING_YET =
      new RunReport(null, List.of(), new Progress(0, 0), Map.of(), Map.of());

  private static final String NOT_RESUMED = "resume: It could not begin. ";

  /** Why a run failed. */
  public record Failure(ErrorCode code, String message, @Nullable String step) {
    public static Failure of(DroverException cause) {
      return new Failure(cause.code(), cause.getMessage(), cause.step());
    }

    /** On one line, whatever a record had in it. */
    public String describe() {
      return (code + (step == null ? "" : " in " + step) + ": " + message)
          .replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    }
  }

  /** Records read, and roughly how many the chains begun so far have to read. */
  public record Progress(long read, long total) {}

  public static RunReport parse(String json) {
    return Json.read(json, new TypeReference<>() {});
  }

  /** With the consumers' counts as their last commits left them. */
  public RunReport with(Map<String, Map<String, Long>> checkpoints) {
    Map<String, Map<String, Long>> merged = new LinkedHashMap<>(steps);
    merged.putAll(checkpoints);
    return new RunReport(error, warnings, progress, merged, links);
  }

  /** With, before the other counts of each step, those of the runs that it started. */
  public RunReport withChildren(Map<String, Map<String, Long>> children) {
    Map<String, Map<String, Long>> merged = new LinkedHashMap<>();
    children.forEach(
        (step, counts) -> {
          merged.put(step, new LinkedHashMap<>(counts));
          steps.getOrDefault(step, Map.of()).forEach(requireNonNull(merged.get(step))::putIfAbsent);
        });
    return with(merged);
  }

  public RunReport failing(@Nullable Failure failure) {
    return new RunReport(failure, warnings, progress, steps, links);
  }

  /** This failed report, after a resume that could not begin. */
  public RunReport notResumed(DroverException why) {
    return new RunReport(
        error,
        Stream.concat(
                warnings.stream().filter(warning -> !warning.startsWith(NOT_RESUMED)),
                Stream.of(NOT_RESUMED + Failure.of(why).describe()))
            .toList(),
        progress,
        steps,
        links);
  }

  /** The total was only an estimate. */
  public RunReport finished() {
    return new RunReport(
        error, warnings, new Progress(progress.read(), progress.read()), steps, links);
  }

  public boolean hasLoss() {
    return steps.values().stream()
        .flatMap(counts -> counts.entrySet().stream())
        .anyMatch(count -> Count.of(count.getKey()).isLoss() && count.getValue() > 0);
  }

  public Set<String> stepsThatSkipped() {
    return steps.entrySet().stream()
        .filter(step -> step.getValue().getOrDefault(Count.SKIPPED.label(), 0L) > 0)
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }
}
