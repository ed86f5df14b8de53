package dev.drover.cli;

import java.util.List;
import picocli.CommandLine.Command;

/** {@code drover apply}. */
@Command(
    name = "apply",
    description = "Save definitions: all of them, or none if any has a problem.")
final class ApplyCommand extends DefinitionsCommand {
  @Override
  int talk(Client client) {
    files().apply(client);
    return print(
        files().definitions().iterator(),
        definition -> Screen.cells(definition, List.of("kind", "id")),
        "");
  }
}
