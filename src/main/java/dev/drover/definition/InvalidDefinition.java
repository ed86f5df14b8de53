package dev.drover.definition;

import static java.util.stream.Collectors.joining;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.util.List;

/** A definition that is refused, with everything that is wrong with it. */
public final class InvalidDefinition extends DroverException {
  private final List<Problem> problems;

  public InvalidDefinition(ErrorCode code, List<Problem> problems) {
    super(code, problems.stream().limit(10).map(Problem::toString).collect(joining(" ")));
    this.problems = List.copyOf(problems);
  }

  public static InvalidDefinition of(String message) {
    return new InvalidDefinition(ErrorCode.INVALID_DEFINITION, List.of(new Problem("", message)));
  }

  public List<Problem> problems() {
    return problems;
  }
}
