package dev.drover.cli;

import static java.util.Objects.requireNonNullElse;

import dev.drover.cli.client.Client;
import dev.drover.cli.client.Exit;
import dev.drover.cli.definitions.ApplyCommand;
import dev.drover.cli.definitions.CheckCommand;
import dev.drover.cli.definitions.ExportCommand;
import dev.drover.cli.definitions.InitCommand;
import dev.drover.cli.definitions.RunCommand;
import dev.drover.cli.runs.CancelCommand;
import dev.drover.cli.runs.ChangesCommand;
import dev.drover.cli.runs.ErrorsCommand;
import dev.drover.cli.runs.ReplayCommand;
import dev.drover.cli.runs.ResumeCommand;
import dev.drover.cli.runs.RowsCommand;
import dev.drover.cli.runs.RunsCommand;
import dev.drover.cli.runs.ShowCommand;
import dev.drover.cli.runs.StartCommand;
import dev.drover.cli.runs.UndoCommand;
import dev.drover.cli.testing.TestCommand;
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
    footer = {"%nFor example:", "  drover init prices.csv", "  drover run prices.yaml"},
    subcommands = {
      ServeCommand.class,
      InitCommand.class,
      RunCommand.class,
      CheckCommand.class,
      TestCommand.class,
      ApplyCommand.class,
      ExportCommand.class,
      StartCommand.class,
      RunsCommand.class,
      ShowCommand.class,
      CancelCommand.class,
      ResumeCommand.class,
      RowsCommand.class,
      ErrorsCommand.class,
      ChangesCommand.class,
      UndoCommand.class,
      ReplayCommand.class
    },
    versionProvider = Main.Version.class,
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

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Print the version.")
  boolean wantsVersion;

  /** As the jar's manifest has it. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "drover "
            + requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
      };
    }
  }

  public static void main(String... arguments) {
    // Drivers pass wall-clock times through the default zone, where daylight saving would shift
    // them.
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    Locale.setDefault(Locale.ROOT);
    int exit = execute(arguments);
    Client.stopAll();
    System.exit(exit);
  }

  /** Gives the exit code. */
  public static int execute(String... arguments) {
    return new CommandLine(new Main())
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((misuse, given) -> Exit.reportUsage(misuse))
        .setExecutionExceptionHandler((failure, command, parsed) -> Exit.report(failure))
        .execute(arguments);
  }
}
