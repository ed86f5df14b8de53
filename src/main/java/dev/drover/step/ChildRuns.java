package dev.drover.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.repository.Content;
import java.util.Map;

/** How a step starts other tasks. The run waits for them once the step's chain has ended. */
public interface ChildRuns {
  /** For a preview. */
  ChildRuns NONE =
      new ChildRuns() {
        @Override
        public void start(String step, Iterable<Request> requests) {
          throw new IllegalStateException("Only a run starts others");
        }

        @Override
        public boolean haveStarted(String step) {
          return false;
        }
      };

  /**
   * One run to start.
   *
   * @param uploads for the parameters that hand on a file that was sent, its bytes
   */
  record Request(String task, JsonNode parameters, Map<String, Content> uploads) {}

  /** Queues all or none, and none if an earlier attempt has. */
  void start(String step, Iterable<Request> requests);

  boolean haveStarted(String step);
}
