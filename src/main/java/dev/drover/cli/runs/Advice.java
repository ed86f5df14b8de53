package dev.drover.cli.runs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.cli.client.Screen;
import dev.drover.record.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What to do next about a run.
 *
 * @param sequel its undo and its latest replay
 */
record Advice(JsonNode run, JsonNode sequel, boolean hasErrors, String serverOption) {
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    String status = run.path("status").asText();
    if (!run.hasNonNull("endedAt")) {
      lines.add(
          (status.equals("queued")
                  ? "It waits for a free worker, or for a run of the same task or target. "
                  : "")
              + "To stop it: "
              + command("cancel"));
    } else if (run.path("dryRun").asBoolean()) {
      lines.add(
          "It has changed nothing. To see what a real run would change: " + command("changes"));
    } else if (sequel.hasNonNull("undoneBy")) {
      lines.add("It has been undone, by the run " + sequel.path("undoneBy").asText() + ".");
    } else {
      boolean isReplayed = sequel.hasNonNull("replayedBy");
      if (isReplayed) {
        lines.add(
            "Its skipped records have been replayed, last by the run "
                + sequel.path("replayedBy").asText()
                + ".");
      } else if (status.equals("failed") || status.equals("cancelled")) {
        lines.add(afterStop());
      }
      if (hasErrors && status.equals("partial")) {
        lines.add(
            "To fix its bad records, export them: "
                + command("errors")
                + " --format xlsx > errors.xlsx");
        lines.add(
            "Correct that file, and load it: " + command("replay") + " --corrections errors.xlsx");
      }
      if (hasChanged()) {
        lines.add("To take back what it changed: " + command("undo"));
      }
    }
    return lines.isEmpty() ? List.of("There is nothing to do.") : lines;
  }

  /**
   * A resume has the input and the definition that the run began with, so it cannot cure a fault in
   * those.
   */
  private String afterStop() {
    String code = run.path("error").path("code").asText();
    boolean needsNewRun =
        Stream.of(ErrorCode.values())
                .anyMatch(
                    known ->
                        known.name().equals(code) && known.category() == ErrorCode.Category.RECORD)
            || code.matches(
                "TOO_MANY_ERRORS|DELETE_UNSAFE|COLUMN_NOT_FOUND|FIELD_NOT_LINKED|TYPE_NEEDED|INVALID_.*|UNREADABLE_FILE");
    if (code.startsWith("UNDO_") || code.startsWith("REPLAY_")) {
      return "It has changed nothing. Remove the cause, and ask again.";
    }
    return needsNewRun && !run.hasNonNull("undoOf") && !run.hasNonNull("replayOf")
        ? "Fix the input or the task, and run it again: %s start %s%s"
            .formatted(Screen.program(), run.path("task").asText(), serverOption)
        : (code.isEmpty()
                ? "To go on from its last commit: "
                : "Remove the cause, and go on from its last commit: ")
            + command("resume");
  }

  private boolean hasChanged() {
    return Stream.of("inserted", "updated", "deleted", "closed", "started")
        .flatMap(count -> run.path("steps").findValues(count).stream())
        .anyMatch(number -> number.asLong() > 0);
  }

  private String command(String name) {
    return "%s %s %s%s".formatted(Screen.program(), name, run.path("id").asText(), serverOption);
  }
}
