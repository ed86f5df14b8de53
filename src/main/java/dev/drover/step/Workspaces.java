package dev.drover.step;

import static java.util.Objects.requireNonNullElseGet;

import dev.drover.repository.FilesFolder;
import dev.drover.scratch.ScratchSpace;
import dev.drover.settings.Limits;
import dev.drover.settings.Settings;
import dev.drover.sql.Database;
import jakarta.inject.Inject;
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
    Database repository,
    @Nullable RunScope run) {
  @Inject
  public Workspaces(
      ScratchSpace scratchSpace,
      CamelContext camel,
      Settings settings,
      FilesFolder files,
      Database repository) {
    this(scratchSpace, camel, settings, files, repository, null);
  }

  /** For one attempt at a run, which may see the files folder its own way. */
  public Workspaces forAttempt(FilesFolder seen, RunScope scope) {
    return new Workspaces(scratchSpace, camel, settings, seen, repository, scope);
  }

  public Workspace open(Warnings warnings, Runnable stopCheck, @Nullable DryRunState dryRunState) {
    return new Workspace(
        scratchSpace.open(),
        camel,
        limits(),
        files,
        repository,
        warnings,
        stopCheck,
        requireNonNullElseGet(run, RunScope::none),
        dryRunState);
  }

  public Limits limits() {
    return settings.limit();
  }
}
