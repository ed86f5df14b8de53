package dev.drover.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A run as the service reported it. */
public record Run(Drover drover, JsonNode json) {
  public String id() {
    return json.path("id").asText();
  }

  public String path() {
    return "/api/runs/" + id();
  }

  public Run again() {
    return new Run(drover, drover.get(path()));
  }

  public Run ended() {
    Processes.await("the run to end", () -> drover.get(path() + "?wait=5").hasNonNull("endedAt"));
    return again();
  }

  /** The status, or the code of a failed run. */
  public String outcome() {
    return json.path("error").path("code").asText(json.path("status").asText());
  }

  public String message() {
    return json.path("error").path("message").asText();
  }

  /**
   * A step's counts that are not 0, such as {@code inserted=2 skipped=1}. A consumer's must add up.
   */
  public String counts(String step) {
    JsonNode counts = json.path("steps").path(step);
    if (counts.has("inserted")) {
      assertThat(
              Stream.of("inserted", "updated", "unchanged", "ignored", "skipped")
                  .mapToLong(count -> counts.get(count).asLong())
                  .sum())
          .isEqualTo(counts.get("received").asLong());
    }
    return counts
        .propertyStream()
        .filter(count -> count.getValue().asLong() != 0 && !count.getKey().equals("received"))
        .map(count -> count.getKey() + "=" + count.getValue())
        .collect(joining(" "));
  }

  /** Checks the outcome, and the counts of the step {@code load}. */
  public Run is(String outcome, String counts) {
    assertThat(outcome() + " " + counts("load"))
        .as(json::toString)
        .isEqualTo(outcome + " " + counts);
    return this;
  }

  public Run is(String outcome) {
    assertThat(outcome()).as(json::toString).isEqualTo(outcome);
    return this;
  }

  public List<JsonNode> entries() {
    return drover.items(path() + "/errors", 5000);
  }

  /** As {@code row:code}. */
  public List<String> errors() {
    return entries().stream()
        .map(entry -> entry.path("row") + ":" + entry.path("code").asText())
        .toList();
  }

  public String warnings() {
    return json.path("warnings").valueStream().map(JsonNode::asText).collect(joining("\n"));
  }

  /** Asks for a cancel, resume and so on, and gives the run in the answer. */
  public Run post(String call) {
    return new Run(drover, drover.call("POST", path() + "/" + call, "", new byte[0]));
  }

  /** Oldest first. */
  public List<Run> children() {
    List<Run> children = new ArrayList<>();
    drover
        .items("/api/runs?parent=" + id(), 5000)
        .forEach(child -> children.add(0, new Run(drover, child)));
    return children;
  }

  public Run through(Drover other) {
    return new Run(other, json);
  }

  /** All that a dry run must foretell. */
  public List<String> account() {
    return Stream.of(
            List.of(outcome(), json.path("steps"), json.path("links")),
            entries(),
            drover.items(path() + "/changes", 5000))
        .flatMap(List::stream)
        .map(Object::toString)
        .toList();
  }

  /** Replays with the corrections, given as the inside of a JSON list with ' for ". */
  public Run replay(String corrections) {
    return new Run(
        drover,
        drover.call(
            "POST",
            path() + "/replay?wait=170",
            "application/json",
            ("{\"corrections\": [" + corrections.replace('\'', '"') + "]}").getBytes(UTF_8)));
  }
}
