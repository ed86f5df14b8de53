package dev.drover.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** A command about a file or folder of definitions. */
abstract class DefinitionsCommand extends ClientCommand {
  @CommandLine.Parameters(
      paramLabel = "PATH",
      description = "A YAML or JSON file of definitions, or a folder of them.")
  Path path;

  private @Nullable DefinitionFiles files;

  @Override
  @Nullable Path prepare() throws IOException {
    files = new DefinitionFiles(path);
    return null;
  }

  final DefinitionFiles files() {
    return requireNonNull(files);
  }
}
