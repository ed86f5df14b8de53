package dev.drover.cli.client;

import com.fasterxml.jackson.databind.JsonNode;

/** Waits for a run, and shows how far it has come. */
final class ProgressBar {
  private static final int WIDTH = 30;
  private static final String CLEAR_LINE = "\r\u001B[K";

  private ProgressBar() {}

  /** Gives the ended run. */
  static JsonNode follow(Client client, String runId, boolean visible) {
    while (true) {
      JsonNode run = client.get("/api/runs/" + runId + "?wait=1");
      boolean hasEnded = run.hasNonNull("endedAt");
      if (visible) {
        System.err.print(CLEAR_LINE + (hasEnded ? "" : line(run)));
      }
      if (hasEnded) {
        return run;
      }
    }
  }

  static String line(JsonNode run) {
    long read = run.path("progress").path("read").asLong();
    long total = run.path("progress").path("total").asLong();
    if (total == 0) {
      return run.path("status").asText().equals("queued")
          ? "Waiting for another run..."
          : "Opening...";
    }
    int filled = (int) (WIDTH * read / total);
    return "[%s%s] %3d%%  %,d records"
        .formatted("#".repeat(filled), "-".repeat(WIDTH - filled), 100 * read / total, read);
  }
}
