package dev.drover.store;

import dev.drover.format.FileState;
import dev.drover.format.NamedFile;
import dev.drover.step.DryRunState;
import dev.drover.step.Readings;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Sink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files folder. */
public record FolderStore() implements FileStore {
  @Override
  public List<NamedFile> match(String pattern, Workspace workspace) {
    List<NamedFile> files = workspace.files().match(pattern, workspace.dryRunFiles());
    files.forEach(
        file -> workspace.run().readings().read(placeOf(file.name(), workspace), file.path()));
    return files;
  }

  @Override
  public String placeOf(String name, Workspace workspace) {
    return Readings.placeOf(name, workspace.files());
  }

  @Override
  public void prepare(String name, Workspace workspace) {
    workspace.files().writable(name);
  }

  @Override
  public @Nullable Path current(String name, Workspace workspace) {
    Path file = workspace.files().writable(name);
    return workspace
        .dryRunFiles()
        .getOrDefault(workspace.files().nameOf(name), Files.exists(file) ? file : null);
  }

  @Override
  public String versionOf(@Nullable Path current) {
    return String.valueOf(current == null ? null : FileState.of(current));
  }

  @Override
  public void replace(
      String name, Path bytes, Runnable check, Sink.Checkpoint fence, Workspace workspace) {
    workspace
        .files()
        .writeInTurn(
            name,
            out -> {
              Files.copy(bytes, out);
              fence.saveAlone(workspace.repository());
            },
            workspace.repository(),
            check);
  }

  @Override
  public void replaceInDryRun(String name, Path bytes, DryRunState dryRun, Workspace workspace) {
    dryRun.keepFile(workspace.files().nameOf(name), bytes);
  }
}
