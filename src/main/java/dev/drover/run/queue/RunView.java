package dev.drover.run.queue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.step.Extent;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run as callers see it.
 *
 * @param replayed whether replays have loaded all that it skipped
 */
public record RunView(
    String id,
    String task,
    long taskVersion,
    RunStatus status,
    boolean dryRun,
    @Nullable String undoOf,
    @Nullable String replayOf,
    boolean undone,
    boolean replayed,
    @Nullable String parent,
    boolean full,
    Extent.@Nullable Window window,
    String trigger,
    @Nullable String startedBy,
    RunReport.@Nullable Failure error,
    List<String> warnings,
    JsonNode parameters,
    Instant createdAt,
    @Nullable Instant startedAt,
    @Nullable Instant endedAt,
    RunReport.Progress progress,
    Map<String, Map<String, Long>> steps,
    Map<String, Long> links) {
  public static RunView of(StoredRun run, RunReport report) {
    return of(run, report, Lineage.Fate.STANDS);
  }

  public static RunView of(StoredRun run, RunReport report, Lineage.Fate fate) {
    return new RunView(
        run.id,
        run.task,
        run.taskVersion,
        run.status,
        run.dryRun,
        run.kind.reverses() ? run.subject : null,
        run.kind == RunKind.REPLAY ? run.subject : null,
        fate == Lineage.Fate.UNDONE,
        fate == Lineage.Fate.REPLAYED,
        run.parent,
        run.readExtent().full(),
        run.readExtent().window(),
        run.triggerKind,
        run.startedBy,
        report.error(),
        report.warnings(),
        run.parameterValues(),
        run.createdAt.toInstant(ZoneOffset.UTC),
        instant(run.startedAt),
        instant(run.endedAt),
        report.progress(),
        report.steps(),
        report.links());
  }

  private static @Nullable Instant instant(@Nullable LocalDateTime utc) {
    return utc == null ? null : utc.toInstant(ZoneOffset.UTC);
  }
}
