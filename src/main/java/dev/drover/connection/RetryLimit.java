package dev.drover.connection;

import dev.drover.record.ErrorCode;
import java.time.Duration;

/**
 * How long to keep trying a remote system.
 *
 * @param stopCheck throws if the work is to end now
 * @param failure the code to give up with
 */
public record RetryLimit(Duration retryFor, Runnable stopCheck, ErrorCode failure) {
  public static RetryLimit once(ErrorCode failure) {
    return new RetryLimit(Duration.ZERO, () -> {}, failure);
  }
}
