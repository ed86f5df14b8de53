package dev.drover.spi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hears what a run does, on the run's thread. An exception becomes a warning of the run. */
public interface TaskHandler {
  /** A run as it stands at the time of the call. */
  interface Run {
    String id();

    String task();

    /** {@code running}, and in {@code onEndTask} the final status. */
    String status();

    /** By step identifier, then by the count's name. */
    Map<String, Map<String, Long>> counts();
  }

  /** A bad record, or the failure of the run. */
  interface Problem {
    String code();

    String message();

    @Nullable String step();

    /** The record's line or row, or null for a failure. */
    @Nullable Long row();

    @Nullable String field();
  }

  /** Called first, with the {@code options} of the task's {@code handler}. */
  default void configure(Map<String, Object> options) throws Exception {}

  default void onStartTask(Run run) throws Exception {}

  default void onStartStep(Run run, String step) throws Exception {}

  /** Follows every {@code onStartStep}, in a failed run too. */
  default void onEndStep(Run run, String step) throws Exception {}

  /** After each transaction. */
  default void onProgress(Run run) throws Exception {}

  default void onError(Run run, Problem problem) throws Exception {}

  default void onEndTask(Run run) throws Exception {}
}
