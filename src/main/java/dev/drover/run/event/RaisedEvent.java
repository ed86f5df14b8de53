package dev.drover.run.event;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event as it is listed and published. One raised by hand has no task, run or step.
 *
 * @param errors entries in the error list, of the step if there is one
 * @param firstError the first of them, else the run's failure
 */
public record RaisedEvent(
    String id,
    String event,
    @Nullable String task,
    @Nullable String run,
    @Nullable String step,
    Instant time,
    long errors,
    @Nullable JsonNode firstError) {
  /**
   * What an event and its alerts say of a run's errors: how many are listed, and the first few, or
   * else its failure.
   */
  public record Errors(long count, List<JsonNode> firstFew) {
    public @Nullable JsonNode first() {
      return firstFew.isEmpty() ? null : firstFew.get(0);
    }
  }
}
