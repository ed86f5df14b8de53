package dev.drover.cli.runs;

import dev.drover.cli.client.Client;
import dev.drover.cli.client.Exit;
import dev.drover.cli.client.RunSummary;
import picocli.CommandLine.Command;

/** {@code drover cancel}. */
@Command(
    name = "cancel",
    description = "Stop a run, and wait until it has ended. What it has committed stays.",
    footer = {"%nFor example:", "  drover cancel RUN --server https://drover.example"})
public final class CancelCommand extends OneRunCommand {
  @Override
  protected int talk(Client client) {
    RunSummary ended = ask(client, "cancel");
    return ended.run().path("status").asText().equals("cancelled")
        ? Exit.SUCCEEDED
        : ended.exitCode();
  }
}
