package dev.drover.cli.runs;

import dev.drover.cli.client.Client;
import dev.drover.cli.client.Exit;
import dev.drover.cli.client.RunLists;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover errors}. */
@Command(
    name = "errors",
    description = "Print a run's error list.",
    footer = {"%nFor example:", "  drover errors RUN --format xlsx > errors.xlsx"})
public final class ErrorsCommand extends OneRunCommand {

  @Option(
      names = "--format",
      completionCandidates = Choices.ListFormats.class,
      description = "Write the whole list as csv, xlsx or html.")
  @Nullable String format;

  @Override
  protected int talk(Client client) throws IOException {
    if (format == null) {
      return print(
          client.items(RunLists.errorsOf(run, null), Long.MAX_VALUE),
          RunLists::errorCells,
          "There are no errors.");
    }
    try (InputStream file = client.download(RunLists.errorsOf(run, format))) {
      file.transferTo(System.out);
    }
    System.out.flush();
    return Exit.SUCCEEDED;
  }
}
