package dev.drover.cli.client;

import dev.drover.definition.InvalidDefinition;
import dev.drover.definition.Problem;
import dev.drover.record.DroverException;
import dev.drover.record.Identifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;

/** Exit codes, and the one way in which a command reports a failure. */
public final class Exit {
  public static final int SUCCEEDED = 0;
  public static final int FAILED = 1;
  public static final int BAD_USAGE = 2;
  public static final int PARTIAL = 3;

  private Exit() {}

  public static int report(Throwable failure) {
    DroverException known = DroverException.from(failure);
    linesOf(known).forEach(line -> System.err.println(Screen.plain(line)));
    return switch (known.code().category()) {
      case INVALID, TOO_LARGE, UNAUTHENTICATED, FORBIDDEN, MISSING, CONFLICT, STALE -> BAD_USAGE;
      default -> FAILED;
    };
  }

  public static List<String> linesOf(DroverException failure) {
    return failure instanceof InvalidDefinition invalid
        ? invalid.problems().stream().map(Problem::toString).toList()
        : List.of(String.valueOf(failure.getMessage()));
  }

  /** The cause and the nearest name, without the page of help that would bury them. */
  public static int reportUsage(CommandLine.ParameterException misuse) {
    CommandLine command = misuse.getCommandLine();
    command
        .getErr()
        .println(
            Screen.plain(String.valueOf(misuse.getMessage()).replace("option option", "option")));
    if (misuse instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      List<String> known = new ArrayList<>(command.getSubcommands().keySet());
      known.addAll(command.getCommandSpec().optionsMap().keySet());
      Optional.of(Identifiers.suggestion(unmatched.getUnmatched().get(0), known).strip())
          .filter(hint -> !hint.isEmpty())
          .ifPresent(command.getErr()::println);
    }
    if (command.getParent() == null) {
      command.usage(command.getErr());
    } else {
      command
          .getErr()
          .println(
              "For its options and examples: "
                  + command.getCommandSpec().qualifiedName()
                  + " --help");
    }
    return BAD_USAGE;
  }
}
