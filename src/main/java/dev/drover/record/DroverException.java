package dev.drover.record;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** A failed run or refused request, with a message written for the person who must mend it. */
public class DroverException extends RuntimeException {
  private final ErrorCode code;
  private @Nullable String step;

  public DroverException(ErrorCode code, String message) {
    this(code, message, null);
  }

  public DroverException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  /** The first of Drover's own exceptions in a chain of causes, else an internal error. */
  public static DroverException from(Throwable failure) {
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof DroverException known) {
        return known;
      }
      root = cause;
    }
    if (root instanceof OutOfMemoryError) {
      return new DroverException(
          ErrorCode.LIMIT_EXCEEDED,
          "The heap is too small for what Drover was doing. Raise -Xmx in JAVA_OPTS, or lower"
              + " DROVER_CONCURRENT_RUNS.",
          failure);
    }
    String why = requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    return new DroverException(ErrorCode.INTERNAL_ERROR, "Drover could not go on: " + why, failure);
  }

  /** Blames a step, unless one nearer the cause has been blamed already. */
  public DroverException inStep(String stepId) {
    if (step == null) {
      step = stepId;
    }
    return this;
  }

  public ErrorCode code() {
    return code;
  }

  public @Nullable String step() {
    return step;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
