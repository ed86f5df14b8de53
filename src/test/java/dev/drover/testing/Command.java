package dev.drover.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.stream.Stream;

/** What one call of the command line gave. */
public record Command(int exit, String output, String errors) {
  /** In this JVM, against that service, which is far quicker than a process. */
  public static Command against(Drover drover, String... arguments) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    PrintStream out = System.out;
    PrintStream err = System.err;
    Locale locale = Locale.getDefault();
    try {
      System.setOut(new PrintStream(output, true, UTF_8));
      System.setErr(new PrintStream(errors, true, UTF_8));
      Locale.setDefault(Locale.ROOT);
      int exit =
          Main.execute(
              Stream.concat(Stream.of(arguments), Stream.of("--server", drover.service().url()))
                  .toArray(String[]::new));
      return new Command(exit, output.toString(UTF_8), errors.toString(UTF_8));
    } finally {
      System.setOut(out);
      System.setErr(err);
      Locale.setDefault(locale);
    }
  }

  /** Checks the exit code, and that standard output has those texts. */
  public Command is(int code, String... printed) {
    assertThat(exit).as("%s", this).isEqualTo(code);
    for (String text : printed) {
      assertThat(output).as("%s", this).contains(text);
    }
    return this;
  }
}
