package dev.drover.cli.definitions;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.cli.client.Client;
import dev.drover.cli.client.Exit;
import dev.drover.cli.client.Screen;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover check}. */
@Command(
    name = "check",
    description = "Report the problems of definitions, and save nothing.",
    footer = {"%nFor example:", "  drover check definitions --recursive --strict"})
public final class CheckCommand extends DefinitionsCommand {
  @Option(
      names = "--strict",
      description =
          "Also fail for what could not be checked, such as a table that is out of reach.")
  boolean strict;

  @Override
  protected int talk(Client client) throws IOException {
    passedOver().ifPresent(System.err::println);
    List<JsonNode> checked = files().check(client);
    List<String> gaps =
        checked.stream()
            .flatMap(
                verdict ->
                    verdict
                        .path("unchecked")
                        .valueStream()
                        .map(
                            gap ->
                                "Not checked: %s: %s"
                                    .formatted(
                                        verdict.path("id").asText(), Screen.plain(gap.asText()))))
            .toList();
    if (json) {
      print(checked.iterator(), unused -> Map.of(), "");
    } else {
      gaps.forEach(System.out::println);
    }
    DefinitionFiles.requireValid(checked);
    String clean =
        checked.stream()
            .filter(verdict -> verdict.path("unchecked").isEmpty())
            .map(verdict -> verdict.path("id").asText())
            .collect(joining(", "));
    if (!json && !clean.isEmpty()) {
      System.out.println("No problems in " + clean + ".");
    }
    noteColumnsOfRunTime();
    return strict && !gaps.isEmpty() ? Exit.FAILED : Exit.SUCCEEDED;
  }

  /** No check opens a file or runs a query, wherever it is made. */
  private void noteColumnsOfRunTime() {
    String providers =
        files().definitions().stream()
            .flatMap(
                task ->
                    task.path("steps")
                        .valueStream()
                        .filter(
                            step ->
                                step.path("type").asText().endsWith("provider")
                                    && !step.hasNonNull("object")
                                    && step.path("fields").isEmpty())
                        .map(step -> task.path("id").asText() + "." + step.path("id").asText()))
            .collect(joining(", "));
    if (!providers.isEmpty()) {
      System.err.println(
          "The columns of " + providers + " are checked by a run, or by drover test.");
    }
  }
}
