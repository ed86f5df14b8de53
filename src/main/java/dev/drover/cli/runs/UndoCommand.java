package dev.drover.cli.runs;

import dev.drover.cli.client.Client;
import picocli.CommandLine.Command;

/** {@code drover undo}. */
@Command(
    name = "undo",
    description = "Put back what a run changed, unless it has changed again since.",
    footer = {"%nFor example:", "  drover undo RUN"})
public final class UndoCommand extends OneRunCommand {

  @Override
  protected int talk(Client client) {
    return ask(client, "undo").exitCode();
  }
}
