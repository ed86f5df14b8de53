package dev.drover.run.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.run.queue.RunView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an alert says.
 *
 * @param run null for an event that was raised by hand
 */
record AlertText(RaisedEvent event, @Nullable RunView run, List<JsonNode> errors) {
  private static final int MOST_LINE_CHARACTERS = 400;

  String subject() {
    return run == null
        ? "Drover: %s was raised by hand".formatted(event.event())
        : "Drover: %s %s (%s)".formatted(run.task(), outcomeOf(run), event.event());
  }

  private static String outcomeOf(RunView run) {
    return switch (run.status()) {
      case PARTIAL -> "left records out";
      case CANCELLED -> "was cancelled";
      default -> run.status().label();
    };
  }

  /** Chat tools read these three signs as markup, by which a file's text could call on everyone. */
  String chatLine() {
    String cause =
        run != null && run.error() != null
            ? ": %s: %s".formatted(run.error().code(), run.error().message())
            : errors.isEmpty()
                ? ""
                : ": %d %s, starting with %s"
                    .formatted(
                        event.errors(),
                        event.errors() == 1 ? "error" : "errors",
                        describe(errors.get(0)));
    return oneLine(subject() + cause)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("@", "@\u200B");
  }

  String mail() {
    List<String> lines = new ArrayList<>(List.of(subject() + ".", "", "Time: " + event.time()));
    if (run != null) {
      lines.add("Run: " + run.id());
      lines.add("Status: " + run.status().label());
      Optional.ofNullable(run.error())
          .ifPresent(
              error ->
                  lines.add(oneLine("Error: %s: %s".formatted(error.code(), error.message()))));
      lines.add("");
      run.steps().forEach((step, counts) -> lines.add(step + ": " + describe(counts)));
    }
    if (event.errors() > 0) {
      lines.addAll(List.of("", "Errors: %d. The first of them:".formatted(event.errors())));
      errors.forEach(error -> lines.add(oneLine(describe(error))));
      lines.addAll(List.of("", "All are listed by: drover errors " + event.run()));
    }
    return String.join("\n", lines) + "\n";
  }

  private static String describe(Map<String, Long> counts) {
    String some =
        counts.entrySet().stream()
            .filter(count -> count.getValue() != 0)
            .map(count -> count.getValue() + " " + count.getKey())
            .collect(Collectors.joining(", "));
    return some.isEmpty() ? "nothing" : some;
  }

  private static String describe(JsonNode error) {
    return Stream.of("file", "sheet", "row", "field")
            .filter(error::hasNonNull)
            .map(part -> (part.equals("file") ? "" : part + " ") + error.get(part).asText())
            .collect(Collectors.joining(", ", "", ": "))
            .replaceFirst("^: ", "")
        + error.path("code").asText()
        + ": "
        + error.path("message").asText();
  }

  private static String oneLine(String text) {
    String line = text.replaceAll("[\\s\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
    return line.codePointCount(0, line.length()) <= MOST_LINE_CHARACTERS
        ? line
        : line.substring(0, line.offsetByCodePoints(0, MOST_LINE_CHARACTERS)) + "...";
  }
}
