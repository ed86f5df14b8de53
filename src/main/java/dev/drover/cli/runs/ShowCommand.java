package dev.drover.cli.runs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.cli.client.Client;
import dev.drover.cli.client.Exit;
import dev.drover.cli.client.RunLists;
import dev.drover.cli.client.RunSummary;
import dev.drover.cli.client.Screen;
import dev.drover.definition.FlowYaml;
import dev.drover.definition.Json;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code drover show}. */
@Command(
    name = "show",
    description =
        "Print one run whole: its error, warnings, counts, first bad records and what to do next.",
    footer = {"%nFor example:", "  drover show RUN"})
public final class ShowCommand extends OneRunCommand {
  private static final int ERRORS_SHOWN = 10;

  @Override
  protected int talk(Client client) {
    ObjectNode found = (ObjectNode) client.get(Client.pathOfRun(run));
    List<JsonNode> errors = new ArrayList<>();
    client.items(RunLists.errorsOf(run, null), ERRORS_SHOWN).forEachRemaining(errors::add);
    JsonNode sequel = client.get(Client.pathOfRun(run) + "/sequel");
    List<String> advice = new Advice(found, sequel, !errors.isEmpty(), serverOption()).lines();
    if (json) {
      found.putArray("errors").addAll(errors);
      found.set("advice", Json.MAPPER.valueToTree(advice));
      System.out.println(Json.write(found));
      return Exit.SUCCEEDED;
    }
    new RunSummary(client, found).print(serverOption(), System.out);
    System.out.printf("%n%s%n", Screen.plain(origin(found)));
    advice.forEach(System.out::println);
    return Exit.SUCCEEDED;
  }

  private static String origin(JsonNode run) {
    return "Queued at %s by %s%s, with version %s of the task%s."
        .formatted(
            run.path("createdAt").asText(),
            run.path("startedBy").asText(run.path("trigger").asText()),
            run.hasNonNull("parent") ? ", for the run " + run.path("parent").asText() : "",
            run.path("taskVersion").asText(),
            run.path("parameters").isEmpty()
                ? ""
                : " and the parameters " + FlowYaml.of(run.path("parameters")));
  }
}
