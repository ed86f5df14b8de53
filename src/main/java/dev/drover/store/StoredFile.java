package dev.drover.store;

import dev.drover.repository.StalePlan;
import dev.drover.step.DryRunState;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Sink;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file or document that is written. The extension of its name gives the format. */
public record StoredFile(FileStore store, String name) {
  public @Nullable Path current(Workspace workspace) {
    return store.current(name, workspace);
  }

  /**
   * Replaces the bytes, unless this is a dry run.
   *
   * @param basis the version that the new bytes were made from, and that must still be there; null
   *     if they keep nothing of it
   */
  public void publish(
      Path bytes,
      @Nullable String basis,
      boolean clears,
      Sink.Checkpoint fence,
      Workspace workspace) {
    DryRunState dryRun = workspace.dryRunState();
    if (dryRun == null) {
      store.replace(
          name,
          bytes,
          () -> {
            workspace
                .run()
                .readings()
                .write(
                    store.placeOf(name, workspace), name, () -> current(workspace), bytes, clears);
            requireStill(basis, workspace);
          },
          fence,
          workspace);
    } else {
      store.replaceInDryRun(name, bytes, dryRun, workspace);
    }
  }

  private void requireStill(@Nullable String basis, Workspace workspace) {
    if (basis != null && !basis.equals(store.versionOf(current(workspace)))) {
      throw new StalePlan(name);
    }
  }
}
