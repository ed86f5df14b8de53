package dev.drover.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A wish to run a task.
 *
 * @param parameters by identifier; for an upload, its file's name
 * @param uploads by parameter
 * @param requestKey the caller's own name for this wish, which may arrive more than once
 */
public record RunRequest(
    String task,
    JsonNode parameters,
    Map<String, Path> uploads,
    String trigger,
    @Nullable String requestKey) {}
