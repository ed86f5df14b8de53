package dev.drover.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Hold;
import dev.drover.testing.IdentityProvider;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the browser tests in {@code src/main/webui/tests} against the packaged service. */
class ConsoleIT {
  private static final Path SOURCES = Path.of("src/main/webui").toAbsolutePath();
  private static final String BUILD = SOURCES.resolve("build").toString();
  private static Path chromium;

  @BeforeAll
  static void findTools() {
    chromium = Processes.program("chromium", "chromium");
    if (!"true".equals(System.getenv("CI")) && !succeeds(new ProcessBuilder(BUILD, "can"))) {
      System.err.println(
          "*** SKIPPED: THE BROWSER TESTS NEED npm AND Node.js 20.19, 22.12 OR LATER. ***");
      Assumptions.abort("There is no Node.js to build the console with.");
    }
    Processes.run(List.of(BUILD, "tools"));
  }

  @Test
  void aStewardCanDoTheWholeJobInABrowser() {
    try (Instance instance = new Instance(Repository.H2.fresh())) {
      Hold.handler(new Drover(instance));
      browse(
          instance,
          Map.of("DROVER_DATA_DIR", instance.dataFolder().toString()),
          "journey",
          "pages");
    }
  }

  @Test
  void onlyTheConsolesFilesNeedNoSignInAndItsControlsFollowTheRole() {
    try (IdentityProvider provider = new IdentityProvider()) {
      Map<String, String> environment = Repository.H2.fresh();
      environment.putAll(
          Map.of(
              "DROVER_TOKEN_VIEWER",
              "token-v",
              "DROVER_TOKEN_OPERATOR",
              "token-o",
              "DROVER_TOKEN_ADMIN",
              "token-a",
              "QUARKUS_OIDC_AUTH_SERVER_URL",
              provider.url(),
              "QUARKUS_OIDC_CLIENT_ID",
              IdentityProvider.CLIENT,
              "QUARKUS_OIDC_TOKEN_AUDIENCE",
              IdentityProvider.CLIENT));
      try (Instance instance = new Instance(environment)) {
        assertThat(
                Stream.of(
                        "/",
                        "/sign-in.json",
                        "/api/caller",
                        "/api/schema",
                        "/assets/../api/objects")
                    .map(path -> instance.request().get(path).statusCode()))
            .containsExactly(200, 200, 401, 401, 401);
        browse(instance, Map.of("OIDC_URL", provider.url()), "sign-in");
      }
    }
  }

  private static void browse(Instance instance, Map<String, String> more, String... projects) {
    ProcessBuilder playwright =
        new ProcessBuilder(SOURCES + "/node_modules/.bin/playwright", "test")
            .directory(SOURCES.toFile());
    Stream.of(projects).forEach(project -> playwright.command().add("--project=" + project));
    playwright.environment().putAll(more);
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
