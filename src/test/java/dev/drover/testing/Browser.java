package dev.drover.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Runs the Playwright tests in {@code src/main/webui/tests} against the packaged service. */
public record Browser(Path chromium) {
  private static final String BUILD = Path.of("src/main/webui/build").toAbsolutePath().toString();

  /** Without Chromium or Node.js, the test is skipped with a notice, or fails under CI. */
  public static Browser find() {
    Path chromium = Processes.program("chromium", "chromium");
    if (!"true".equals(System.getenv("CI")) && !succeeds(new ProcessBuilder(BUILD, "can"))) {
      System.err.println(
          "*** SKIPPED: THE BROWSER TESTS NEED npm AND Node.js 20.19, 22.12 OR LATER. ***");
      Assumptions.abort("There is no Node.js to build the console with.");
    }
    Processes.run(List.of(BUILD, "tools"));
    return new Browser(chromium);
  }

  /** The projects are those of {@code playwright.config.ts}. */
  public void test(Instance instance, Map<String, String> variables, String... projects) {
    ProcessBuilder playwright = new ProcessBuilder(BUILD, "test");
    Stream.of(projects).forEach(project -> playwright.command().add("--project=" + project));
    playwright.environment().putAll(variables);
    playwright
        .environment()
        .putAll(
            Map.of(
                "DROVER_URL",
                instance.url(),
                "CHROMIUM",
                chromium.toString(),
                "BROWSER_TESTS_NAME",
                projects[0]));
    assertThat(succeeds(playwright))
        .withFailMessage(
            "A browser test failed. Its report is above, and its screenshot in"
                + " target/browser-tests.")
        .isTrue();
  }

  private static boolean succeeds(ProcessBuilder command) {
    Path log = Processes.folder("log").resolve("log");
    int exit = Processes.start(command, log).onExit().join().exitValue();
    System.out.print(Processes.read(log));
    return exit == 0;
  }
}
