package dev.drover.cli.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A run, for the person who started it or is on call. */
public record RunSummary(Client client, JsonNode run) {
  private static final int ERRORS_SHOWN = 10;
  private static final int CHANGES_SHOWN = 20;
  private static final int CHILDREN_SHOWN = 10;

  public int exitCode() {
    return switch (run.path("status").asText()) {
      case "succeeded" -> Exit.SUCCEEDED;
      case "partial" -> Exit.PARTIAL;
      default -> Exit.FAILED;
    };
  }

  /** Takes where its failure goes. */
  public void print(String serverOption, PrintStream failures) {
    String id = run.path("id").asText();
    System.out.printf(
        "%s%s: %s%s (run %s)%n",
        run.path("dryRun").asBoolean()
            ? "Dry run of "
            : run.hasNonNull("undoOf")
                ? "Undo of "
                : run.hasNonNull("replayOf") ? "Replay of " : "",
        run.path("task").asText(),
        run.path("status").asText(),
        duration(),
        id);
    int width =
        run.path("steps").propertyStream().mapToInt(step -> step.getKey().length()).max().orElse(1);
    for (Map.Entry<String, JsonNode> step : run.path("steps").properties()) {
      List<Map.Entry<String, JsonNode>> counts = List.copyOf(step.getValue().properties());
      System.out.printf(
          "  %-" + width + "s  %s%n",
          step.getKey(),
          counts.stream()
              .filter(count -> count.equals(counts.get(0)) || count.getValue().asLong() != 0)
              .map(count -> "%,d %s".formatted(count.getValue().asLong(), count.getKey()))
              .collect(joining(", ")));
    }
    run.path("warnings")
        .forEach(warning -> System.out.println("Warning: " + Screen.plain(warning.asText())));
    if (run.path("dryRun").asBoolean()) {
      sample(
          RunLists.changesOf(id),
          CHANGES_SHOWN,
          RunLists::changeCells,
          "changes " + id + serverOption);
    }
    sample(
        RunLists.errorsOf(id, null),
        ERRORS_SHOWN,
        RunLists::errorCells,
        "errors " + id + serverOption);
    printChildren(serverOption, failures);
    JsonNode error = run.path("error");
    if (error.isObject()) {
      failures.printf(
          "%n%s%s: %s%n",
          error.path("code").asText(),
          error.hasNonNull("step") ? " in " + error.path("step").asText() : "",
          Screen.plain(error.path("message").asText()));
    }
  }

  /** Those that have more to say than their parent's counts. */
  private void printChildren(String serverOption, PrintStream failures) {
    List<JsonNode> children = new ArrayList<>();
    if (run.path("steps").findValue("started") != null) {
      client
          .items("/api/runs?parent=" + run.path("id").asText(), Long.MAX_VALUE)
          .forEachRemaining(
              child -> {
                if (child.path("dryRun").asBoolean()
                    || !child.path("status").asText().equals("succeeded")) {
                  children.add(0, child);
                }
              });
    }
    for (JsonNode child : children.subList(0, Math.min(children.size(), CHILDREN_SHOWN))) {
      System.out.println();
      new RunSummary(client, child).print(serverOption, failures);
    }
    if (children.size() > CHILDREN_SHOWN) {
      System.out.printf(
          "%nThere are %,d more such runs. To see all: %s runs%s%n",
          children.size() - CHILDREN_SHOWN, Screen.program(), serverOption);
    }
  }

  private void sample(
      String path, int most, Function<JsonNode, Map<String, String>> cells, String command) {
    List<JsonNode> items = new ArrayList<>();
    client.items(path, most + 1L).forEachRemaining(items::add);
    if (!items.isEmpty()) {
      System.out.println();
      Screen.table(items.stream().limit(most).map(cells).iterator());
    }
    if (items.size() > most) {
      System.out.println("There are more. To see all: " + Screen.program() + " " + command);
    }
  }

  private String duration() {
    return run.hasNonNull("startedAt") && run.hasNonNull("endedAt")
        ? " in %.1f s"
            .formatted(
                Duration.between(
                            Instant.parse(run.path("startedAt").asText()),
                            Instant.parse(run.path("endedAt").asText()))
                        .toMillis()
                    / 1000.0)
        : "";
  }

  /** From a file, since a service started for this command ends with it. */
  public void openErrorsInBrowser() throws IOException {
    String id = run.path("id").asText();
    if (client.items(RunLists.errorsOf(id, null), 1).hasNext()
        && java.awt.Desktop.isDesktopSupported()
        && java.awt.Desktop.getDesktop().isSupported(java.awt.Desktop.Action.BROWSE)) {
      Path page = Files.createTempFile("drover-errors-", ".html");
      try (InputStream html = client.download(RunLists.errorsOf(id, "html"));
          OutputStream out = Files.newOutputStream(page)) {
        html.transferTo(out);
      }
      java.awt.Desktop.getDesktop().browse(page.toUri());
    }
  }
}
