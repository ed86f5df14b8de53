package dev.drover.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that locks, dry runs, undos and replays know of a step.
 *
 * @param filters whether it leaves out records by a condition
 * @param consumer null unless it is a consumer
 * @param starts the tasks that it runs
 */
public record StepBehaviour(
    Endpoint reads,
    Endpoint writes,
    Replayability replay,
    boolean filters,
    @Nullable ConsumerOptions consumer,
    Increments increments,
    List<String> starts) {

  /** Which of its source's records a provider gives from one run to the next. */
  public enum Increments {
    /** All of them. */
    NONE,
    /** What is new, and some that it has given before. */
    OVERLAPPING,
    /** Only what is new. */
    DISJOINT
  }

  /**
   * Whether a replay may take skipped records through a step.
   *
   * @param obstacle null if so, and otherwise why not, as a clause that starts with "which"
   * @param lookupObstacle likewise, if a record of its lookup input is among the skipped
   */
  public record Replayability(@Nullable String obstacle, @Nullable String lookupObstacle) {
    /** For a step whose result for a record does not depend on the other records. */
    public static final Replayability SAFE = new Replayability(null);

    public Replayability(@Nullable String obstacle) {
      this(obstacle, null);
    }
  }

  public static StepBehaviour ofProvider(Endpoint reads, boolean filters) {
    return ofProvider(reads, filters, Increments.NONE);
  }

  public static StepBehaviour ofProvider(Endpoint reads, boolean filters, Increments increments) {
    return new StepBehaviour(
        reads, Endpoint.NONE, Replayability.SAFE, filters, null, increments, List.of());
  }

  public static StepBehaviour ofTransformer(Replayability replay, boolean filters) {
    return new StepBehaviour(
        Endpoint.NONE, Endpoint.NONE, replay, filters, null, Increments.NONE, List.of());
  }

  /** Without options, it is a chain of its own. */
  public static StepBehaviour ofConsumer(Endpoint writes, @Nullable ConsumerOptions consumer) {
    return new StepBehaviour(
        Endpoint.NONE, writes, Replayability.SAFE, false, consumer, Increments.NONE, List.of());
  }

  public StepBehaviour starting(List<String> tasks) {
    return new StepBehaviour(reads, writes, replay, filters, consumer, increments, tasks);
  }

  /** Whether it is a chain of its own, without records. */
  public boolean isAction() {
    return consumer == null && (writes.isExternal() || !starts.isEmpty());
  }

  /** Whether tables may be made or altered by it that later chains use. */
  public boolean mayAlterTables() {
    return isAction() || !starts.isEmpty();
  }

  public @Nullable OnError onError() {
    return consumer == null ? null : consumer.onError();
  }
}
