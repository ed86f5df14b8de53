package dev.drover.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover errors}. */
@Command(name = "errors", description = "Print a run's error list.")
final class ErrorsCommand extends ClientCommand {
  @CommandLine.Parameters(paramLabel = "RUN", description = "The run's id.")
  String run;

  @Option(names = "--format", description = "Write the whole list as csv, xlsx or html.")
  @Nullable String format;

  @Override
  int talk(Client client) throws IOException {
    if (format == null) {
      return print(
          client.items(pathOf(run, null), Long.MAX_VALUE),
          ErrorsCommand::cells,
          "There are no errors.");
    }
    try (InputStream file = client.download(pathOf(run, format))) {
      file.transferTo(System.out);
    }
    System.out.flush();
    return Exit.SUCCEEDED;
  }

  static String pathOf(String run, @Nullable String format) {
    return "/api/runs/" + Client.encode(run) + "/errors" + Client.query("format", format);
  }

  static Map<String, String> cells(JsonNode entry) {
    Map<String, String> cells =
        Screen.cells(entry, List.of("step", "file", "row", "field", "code", "message"));
    cells.put("file", entry.path("file").asText(entry.path("source").asText()));
    return cells;
  }
}
