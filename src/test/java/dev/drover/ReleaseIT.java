package dev.drover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The release archive, away from the checkout. */
class ReleaseIT {
  private static final Path HOME =
      Release.unpackInto(Processes.folder("release").resolve("my tools/drover"));

  private static ProcessBuilder command(Path program, String... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(
                Stream.concat(Stream.of(program.toString()), Stream.of(arguments)).toList())
            .directory(HOME.toFile());
    command.environment().clear();
    command
        .environment()
        .putAll(
            Map.of(
                "PATH",
                System.getProperty("java.home") + "/bin:/usr/bin:/bin",
                "JAVA_OPTS",
                "-XX:TieredStopAtLevel=1"));
    return command;
  }

  private static String output(Path program, int exit, String... arguments) {
    Path log = Processes.folder("log").resolve("log");
    int code = Processes.start(command(program, arguments), log).onExit().join().exitValue();
    assertThat(code).as(Processes.read(log)).isEqualTo(exit);
    return Processes.read(log);
  }

  @Test
  void itRunsTheExamplesAnExtensionAndTheConsole() throws IOException {
    Path drover =
        Files.createSymbolicLink(
            Processes.folder("bin").resolve("drover"), HOME.resolve("bin/drover"));
    output(HOME.resolve("bin/warm-up"), 0);
    assertThat(HOME.resolve("classes.jsa")).isNotEmptyFile();

    assertThat(output(drover, 0, "--version")).matches("drover \\d+\\.\\d+\\.\\d+\\S*\n");
    assertThat(output(drover, 0, "run", "examples/sales"))
        .startsWith("load_sales: succeeded")
        .contains("9 inserted");
    assertThat(output(HOME.resolve("examples/extension/run"), 3)).contains("6 inserted, 1 skipped");
    String tested = output(drover, 0, "test", "examples");
    try (Stream<Path> examples = Files.list(HOME.resolve("examples"))) {
      examples.forEach(
          example ->
              assertThat(tested).contains("passed  examples/" + example.getFileName() + "/"));
    }
    try (Instance service = new Instance(command(drover, "serve"))) {
      Matcher script =
          Pattern.compile("src=\"\\.?(/assets/[^\"]+\\.js)\"")
              .matcher(service.request().get("/").asString());
      assertThat(script.find()).as("the console's script").isTrue();
      service.request().get(script.group(1)).then().statusCode(200);
    }
  }

  @Test
  void bashCompletesCommandsAndOptions() {
    String complete =
        ". completion/drover.bash; COMP_WORDS=(drover %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
            + " COMP_LINE=${COMP_WORDS[*]}; _complete_drover 2>/dev/null; echo ${COMPREPLY[*]}";

    assertThat(output(Path.of("bash"), 0, "-c", complete.formatted("exp"))).isEqualTo("export\n");
    assertThat(output(Path.of("bash"), 0, "-c", complete.formatted("apply --pr")))
        .isEqualTo("--prune\n");
  }
}
