package dev.drover.cli;

import java.time.ZoneOffset;
import java.util.Locale;
import java.util.TimeZone;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code drover} command. */
@Command(
    name = "drover",
    description = "Loads files and tables into tables, and accounts for every record.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      ServeCommand.class,
      InitCommand.class,
      RunCommand.class,
      ApplyCommand.class,
      CheckCommand.class,
      RowsCommand.class,
      RunsCommand.class,
      ErrorsCommand.class,
      ChangesCommand.class,
      UndoCommand.class,
      ReplayCommand.class
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:succeeded",
      "1:failed",
      "2:bad usage or definition",
      "3:partial: finished, with records left out"
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean wantsHelp;

  public static void main(String... arguments) {
    // Drivers pass wall-clock times through the default zone, where daylight saving would shift
    // them.
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    Locale.setDefault(Locale.ROOT);
    int exit =
        new CommandLine(new Main())
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler((failure, command, parsed) -> Exit.report(failure))
            .execute(arguments);
    Client.stopAll();
    System.exit(exit);
  }
}
