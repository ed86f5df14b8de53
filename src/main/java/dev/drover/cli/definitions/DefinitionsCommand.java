package dev.drover.cli.definitions;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.cli.client.ClientCommand;
import dev.drover.cli.client.Screen;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** A command about a file or folder of definitions. */
abstract class DefinitionsCommand extends ClientCommand {
  @CommandLine.Parameters(
      paramLabel = "PATH",
      description = "A YAML or JSON file of definitions, or a folder of them.")
  Path path;

  @CommandLine.Option(
      names = "--recursive",
      description = "Also the definitions in its subfolders.")
  boolean recursive;

  private @Nullable DefinitionFiles files;

  @Override
  protected @Nullable Path prepare() throws IOException {
    files = new DefinitionFiles(path, recursive);
    return null;
  }

  final DefinitionFiles files() {
    return requireNonNull(files);
  }

  /** A sentence that names the subfolders whose definitions are left out, if there are any. */
  final Optional<String> passedOver() throws IOException {
    List<Path> folders =
        recursive || !Files.isDirectory(path)
            ? List.of()
            : DefinitionFolder.subfoldersWithDefinitions(path);
    return folders.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Screen.plain(
                "The definitions in %s are passed over. Add --recursive to take them too."
                    .formatted(folders.stream().map(Path::toString).collect(joining(", ")))));
  }
}
