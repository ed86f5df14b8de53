package dev.drover.cli;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover runs}. */
@Command(name = "runs", description = "List runs, newest first.")
final class RunsCommand extends ClientCommand {
  @Option(names = "--task", paramLabel = "ID", description = "Only this task's.")
  @Nullable String task;

  @Option(names = "--limit", paramLabel = "N", description = "At most so many (20).")
  long limit = 20;

  @Override
  int talk(Client client) {
    return print(
        client.items("/api/runs" + Client.query("task", task), limit),
        run -> {
          Map<String, String> cells =
              Screen.cells(run, List.of("id", "task", "status", "createdAt"));
          cells.put("read", run.path("progress").path("read").asText());
          cells.put("error", run.path("error").path("code").asText());
          return cells;
        },
        "There are no runs.");
  }
}
