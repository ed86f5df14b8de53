package dev.drover.cli.runs;

import dev.drover.cli.client.Client;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover replay}. */
@Command(
    name = "replay",
    description = "Load the records that a run skipped.",
    footer = {"%nFor example:", "  drover replay RUN --corrections errors.xlsx"})
public final class ReplayCommand extends OneRunCommand {

  @Option(
      names = "--corrections",
      paramLabel = "FILE",
      description = "The exported error list, corrected, or a JSON list of corrections.")
  @Nullable Path corrections;

  @Option(names = "--dry-run", description = "Show what would happen, and change nothing.")
  boolean dryRun;

  @Option(names = "--force", description = "Also overwrite rows that later runs have written.")
  boolean force;

  @Override
  protected @Nullable Path prepare() {
    if (corrections != null && !Files.isRegularFile(corrections)) {
      throw new DroverException(ErrorCode.NOT_FOUND, "There is no file " + corrections + ".");
    }
    return null;
  }

  @Override
  protected int talk(Client client) throws IOException {
    String path = Client.pathOfRun(run) + "/replay?dryRun=" + dryRun + "&force=" + force;
    return follow(
            client,
            corrections == null
                ? client.post(path, Json.object())
                : client.postForm(path, Map.of(), Map.of("corrections", corrections)))
        .exitCode();
  }
}
