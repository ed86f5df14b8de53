package dev.drover.step;

import dev.drover.connection.RetryLimit;
import dev.drover.format.FormatContext;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Content;
import dev.drover.repository.FilesFolder;
import dev.drover.scratch.Scratch;
import dev.drover.settings.Limits;
import dev.drover.sql.Database;
import java.nio.file.Path;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/**
 * What the steps of one chain work with.
 *
 * @param stopCheck throws if the run is to end now; steps call it wherever they may take long
 * @param dryRunState set in a dry run, which writes nowhere else
 */
public record Workspace(
    Scratch scratch,
    CamelContext camel,
    Limits limits,
    FilesFolder files,
    Database repository,
    Warnings warnings,
    Runnable stopCheck,
    RunScope run,
    @Nullable DryRunState dryRunState) {
  /** A copy of what is stored, or in a dry run of what would be. Null if there is nothing. */
  public @Nullable Path bytesOf(Content content) {
    Path dryRunCopy = dryRunState == null ? null : dryRunState.document(content);
    Path copy = scratch.newFile();
    return dryRunCopy != null ? dryRunCopy : content.copyTo(copy) ? copy : null;
  }

  /** Takes the code to give up with. */
  public RetryLimit retries(ErrorCode failure) {
    return new RetryLimit(run.retryFor(), stopCheck, failure);
  }

  public FormatContext formats() {
    return new FormatContext(scratch, limits, stopCheck);
  }

  public Map<String, Path> dryRunFiles() {
    return dryRunState == null ? Map.of() : dryRunState.files();
  }
}
