package dev.drover.cli.runs;

import dev.drover.cli.client.Client;
import dev.drover.cli.client.RunLists;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover changes}. */
@Command(
    name = "changes",
    description = "Print the changes that a run made, or that a dry run would make.",
    footer = {"%nFor example:", "  drover changes RUN --limit 50"})
public final class ChangesCommand extends OneRunCommand {

  @Option(names = "--limit", paramLabel = "N", description = "At most so many.")
  long limit = Long.MAX_VALUE;

  @Override
  protected int talk(Client client) {
    return print(
        client.items(RunLists.changesOf(run), limit),
        RunLists::changeCells,
        "There are no changes.");
  }
}
