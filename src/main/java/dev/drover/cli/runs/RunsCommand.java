package dev.drover.cli.runs;

import dev.drover.cli.client.Client;
import dev.drover.cli.client.ClientCommand;
import dev.drover.cli.client.Screen;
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
          cells.put("read", run.path("progress").path("read").asText());
          cells.put("error", run.path("error").path("code").asText());
          return cells;
        },
        "There are no runs.");
  }

  private static String timeOf(String when) {
    if (!when.matches("\\d{1,5}[smhd]")) {
      return when;
    }
    return Instant.now()
        .minus(Duration.parse((when.endsWith("d") ? "P" : "PT") + when))
        .truncatedTo(ChronoUnit.MILLIS)
        .toString();
  }
}
