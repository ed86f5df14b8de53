package dev.drover.cli;

import dev.drover.definition.Json;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code drover undo}. */
@Command(
    name = "undo",
    description = "Put back what a run changed, unless it has changed again since.")
final class UndoCommand extends ClientCommand {
  @CommandLine.Parameters(paramLabel = "RUN", description = "The run's id.")
  String run;

  @Override
  int talk(Client client) {
    return follow(client, client.post("/api/runs/" + Client.encode(run) + "/undo", Json.object()))
        .exitCode();
  }
}
