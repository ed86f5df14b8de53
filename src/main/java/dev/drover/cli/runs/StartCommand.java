package dev.drover.cli.runs;

import dev.drover.cli.client.Client;
import dev.drover.cli.client.ClientCommand;
import dev.drover.cli.client.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code drover start}. */
@Command(
    name = "start",
    description = "Run a saved task, and wait for it.",
    footer = {
      "%nFor example:",
      "  drover start load_sales -p batch=march --server https://drover.example"
    })
public final class StartCommand extends ClientCommand {
  @CommandLine.Parameters(paramLabel = "TASK", description = "The task's id.")
  String task;

  @CommandLine.Mixin RunOptions options = new RunOptions();

  @Override
  protected int talk(Client client) throws IOException {
    RunOptions.Uploads local =
        (value, isDefault) ->
            Optional.of(Path.of(value)).filter(file -> !isDefault && Files.isRegularFile(file));
    return follow(client, options.start(client, client.get(Client.pathOfObject(task)), local, null))
        .exitCode();
  }
}
