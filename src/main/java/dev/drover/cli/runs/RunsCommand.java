package dev.drover.cli.runs;

import dev.drover.cli.client.Client;
import dev.drover.cli.client.ClientCommand;
import dev.drover.cli.client.Screen;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover runs}. */
@Command(
    name = "runs",
    description = "List runs, newest first.",
    footer = {"%nFor example:", "  drover runs --status failed --since 24h"})
public final class RunsCommand extends ClientCommand {
  @Option(names = "--task", paramLabel = "ID", description = "Only this task's.")
  @Nullable String task;

  @Option(
      names = "--status",
      completionCandidates = Choices.Statuses.class,
      description = "Only those that are queued, running, succeeded, partial, failed or cancelled.")
  @Nullable String status;

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description = "Only those of the last 30m, 24h or 7d, or from a time in UTC.")
  @Nullable String since;

  @Option(names = "--limit", paramLabel = "N", description = "At most so many (20).")
  long limit = 20;

  @Override
  protected int talk(Client client) {
    if (limit < 1) {
      throw new DroverException(ErrorCode.INVALID_REQUEST, "--limit is a number from 1.");
    }
    if (task != null && !client.items("/api/runs" + Client.query("task", task), 1).hasNext()) {
      // Refuses a mistyped name.
      client.get(Client.pathOfObject(task));
    }
    return print(
        client.items(
            "/api/runs"
                + Client.query(
                    "task", task, "status", status, "since", since == null ? null : timeOf(since)),
            limit),
        run -> {
          Map<String, String> cells =
              Screen.cells(run, List.of("id", "task", "status", "createdAt"));
          cells.put(
              "task",
              run.path("task").asText()
                  + (run.hasNonNull("undoOf")
                      ? " (undo)"
                      : run.path("dryRun").asBoolean()
                          ? " (dry run)"
                          : run.hasNonNull("replayOf") ? " (replay)" : ""));
          cells.put("read", run.path("progress").path("read").asText());
          cells.put("error", run.path("error").path("code").asText());
          return cells;
        },
        "There are no runs.");
  }

  private static String timeOf(String when) {
    if (when.matches("\\d{4}-.*")) {
      return when;
    } else if (!when.matches("\\d{1,5}[smhd]")) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "--since is a span such as 30m, 24h or 7d, or a time such as 2026-03-01T09:30:00Z.");
    }
    return Instant.now()
        .minus(Duration.parse((when.endsWith("d") ? "P" : "PT") + when))
        .truncatedTo(ChronoUnit.MILLIS)
        .toString();
  }
}
