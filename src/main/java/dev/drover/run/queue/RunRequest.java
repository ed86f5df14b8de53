package dev.drover.run.queue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.step.Extent;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A wish to run a task.
 *
 * @param parameters by identifier; for an upload, its file's name
 * @param uploads by parameter
 * @param trigger the way by which it came
 * @param startedBy who or what it came from, if that is known
 * @param requestKey a name for this wish among all, since it may arrive more than once
 */
public record RunRequest(
    String task,
    JsonNode parameters,
    Map<String, Path> uploads,
    boolean dryRun,
    Extent extent,
    String trigger,
    @Nullable String startedBy,
    @Nullable String requestKey) {}
