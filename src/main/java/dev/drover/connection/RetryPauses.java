package dev.drover.connection;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The growing pauses between the tries of one call. The limit counts from the first failure. */
public final class RetryPauses {
  private static final Duration FIRST = Duration.ofMillis(200);
  private static final Duration LONGEST = Duration.ofSeconds(8);

  private final RetryLimit limit;
  private @Nullable Instant deadline;
  private Duration next = FIRST;

  public RetryPauses(RetryLimit limit) {
    this.limit = limit;
  }

  /** False, at once, if the limit would be past by then. */
  public boolean waitAtLeast(Duration asked) {
    Instant now = Instant.now();
    deadline = requireNonNullElse(deadline, now.plus(limit.retryFor()));
    if (!now.isBefore(deadline) || now.plus(asked).isAfter(deadline)) {
      return false;
    }
    Instant end =
        Collections.max(
            List.of(now.plus(asked), Collections.min(List.of(now.plus(next), deadline))));
    next = Collections.min(List.of(next.multipliedBy(2), LONGEST));
    waitUntil(end, limit.stopCheck());
    return true;
  }

  public static void waitUntil(Instant end, Runnable stopCheck) {
    while (Instant.now().isBefore(end)) {
      LockSupport.parkNanos(FIRST.toNanos() / 4);
      stopCheck.run();
    }
  }
}
