package dev.drover.cli;

import dev.drover.definition.InvalidDefinition;
import dev.drover.definition.Problem;
import dev.drover.record.DroverException;
import java.util.stream.Stream;

/** Exit codes, and the one way in which a command reports a failure. */
final class Exit {
  static final int SUCCEEDED = 0;
  static final int FAILED = 1;
  static final int BAD_USAGE = 2;
  static final int PARTIAL = 3;

  private Exit() {}

  static int report(Throwable failure) {
    DroverException known = DroverException.from(failure);
    Stream<String> lines =
        known instanceof InvalidDefinition invalid
            ? invalid.problems().stream().map(Problem::toString)
            : Stream.of(known.getMessage());
    lines.forEach(line -> System.err.println(Screen.plain(line)));
    return switch (known.code().category()) {
      case INVALID, TOO_LARGE, UNAUTHENTICATED, FORBIDDEN, MISSING, CONFLICT, STALE -> BAD_USAGE;
      default -> FAILED;
    };
  }
}
