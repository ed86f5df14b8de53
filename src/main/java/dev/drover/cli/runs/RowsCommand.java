package dev.drover.cli.runs;

import dev.drover.cli.client.Client;
import dev.drover.cli.client.ClientCommand;
import dev.drover.cli.client.Screen;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover rows}. */
@Command(
    name = "rows",
    description = "Print the rows of a table or dictionary.",
    footer = {"%nFor example:", "  drover rows prices --as-of 2026-03-01"})
public final class RowsCommand extends ClientCommand {
  @CommandLine.Parameters(paramLabel = "ID", description = "The object.")
  String id;

  @Option(names = "--as-of", paramLabel = "DATE", description = "Only the versions valid then.")
  @Nullable String asOf;

  @Option(
      names = "--parent",
      paramLabel = "KEY",
      description = "Only this element's children; empty for the roots.")
  @Nullable String parent;

  @Option(names = "--limit", paramLabel = "N", description = "At most so many.")
  long limit = Long.MAX_VALUE;

  @Override
  protected int talk(Client client) {
    return print(
        client.items(
            Client.pathOfObject(id) + "/rows" + Client.query("asOf", asOf, "parent", parent),
            limit),
        row -> Screen.cells(row, row::fieldNames),
        "There are no rows.");
  }
}
