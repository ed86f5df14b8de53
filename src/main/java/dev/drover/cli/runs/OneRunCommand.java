package dev.drover.cli.runs;

import dev.drover.cli.client.Client;
import dev.drover.cli.client.ClientCommand;
import dev.drover.cli.client.RunSummary;
import dev.drover.definition.Json;
import picocli.CommandLine;

/** A command about one run. */
abstract class OneRunCommand extends ClientCommand {
  @CommandLine.Parameters(paramLabel = "RUN", description = "The run's id.")
  String run;

  /** Posts to that route of the run, and waits for the run in the answer. */
  final RunSummary ask(Client client, String action) {
    return follow(client, client.post(Client.pathOfRun(run) + "/" + action, Json.object()));
  }
}
