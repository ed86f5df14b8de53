package dev.drover.step;

import dev.drover.repository.FilesFolder;
import dev.drover.scratch.ScratchSpace;
import dev.drover.settings.Limits;
import dev.drover.settings.Settings;
import dev.drover.sql.Database;
import jakarta.inject.Singleton;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Makes workspaces, each with a scratch folder that its user closes. */
@Singleton
public record Workspaces(
    ScratchSpace scratchSpace,
    CamelContext camel,
    Settings settings,
    FilesFolder files,
    Database repository) {
  public Workspace open(Warnings warnings, Runnable stopCheck, @Nullable Rehearsal rehearsal) {
    return new Workspace(
        scratchSpace.open(), camel, limits(), files, repository, warnings, stopCheck, rehearsal);
  }

  public Limits limits() {
    return settings.limit();
  }
}
