package dev.drover.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import dev.drover.record.flow.Iterators;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that talks to a service: the one named, or else one that it starts for itself. */
public abstract class ClientCommand implements Callable<Integer> {
  @Option(
      names = "--server",
      paramLabel = "URL",
      description = "Talk to a running service, with the token in DROVER_TOKEN if it needs one.")
  protected @Nullable URI server;

  @Option(names = "--json", description = "Print JSON, for scripts.")
  protected boolean json;

  /**
   * Does what needs no service, so that a mistake is reported at once. Gives the files folder, if
   * it has its own.
   */
  protected @Nullable Path prepare() throws IOException {
    return null;
  }

  protected abstract int talk(Client client) throws IOException;

  @Override
  public final Integer call() throws IOException {
    Path filesFolder = prepare();
    return server != null
        ? talk(new Client(server, System.getenv("DROVER_TOKEN")))
        : Service.runOnce(filesFolder, this::talk);
  }

  /** As one JSON object with {@code items}, or as a table of the cells made of each. */
  protected final int print(
      Iterator<JsonNode> items, Function<JsonNode, Map<String, String>> cells, String ifNone) {
    if (json) {
      System.out.print("{\"items\":[");
      for (String separator = ""; items.hasNext(); separator = ",") {
        System.out.print(separator + "\n" + Json.write(items.next()));
      }
      System.out.println("\n],\"next\":null}");
    } else if (items.hasNext()) {
      Screen.table(Iterators.map(items, cells));
    } else {
      System.out.println(ifNone);
    }
    return Exit.SUCCEEDED;
  }

  /** Waits for a run, and prints how it ended. */
  protected final RunSummary follow(Client client, JsonNode started) {
    JsonNode run =
        ProgressBar.follow(client, started.path("id").asText(), !json && Screen.isTerminal());
    RunSummary summary = new RunSummary(client, run);
    if (json) {
      System.out.println(Json.write(run));
    } else {
      summary.print(serverOption(), System.err);
    }
    return summary;
  }

  /** For the commands that are suggested next. */
  protected final String serverOption() {
    return server == null ? "" : " --server " + server;
  }
}
