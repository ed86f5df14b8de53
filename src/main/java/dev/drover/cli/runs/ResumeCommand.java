package dev.drover.cli.runs;

import dev.drover.cli.client.Client;
import picocli.CommandLine.Command;

/** {@code drover resume}. */
@Command(
    name = "resume",
    description = "Go on with a failed or cancelled run, from its last commit.",
    footer = {"%nFor example:", "  drover resume RUN --server https://drover.example"})
public final class ResumeCommand extends OneRunCommand {
  @Override
  protected int talk(Client client) {
    return ask(client, "resume").exitCode();
  }
}
