package dev.drover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The checkout's {@code ./drover}, with a stand-in for Maven. */
class LauncherIT {
  private static void script(Path file, String text) throws IOException {
    FileUtils.writeStringToFile(file.toFile(), "#!/bin/sh\n" + text + "\n", UTF_8);
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }

  @Test
  void withoutFlockCommandsShareOneBuildEvenAfterOneWasKilled(@TempDir Path top)
      throws IOException {
    Path checkout = Files.createDirectories(top.resolve("a checkout"));
    Path programs = Files.createDirectories(top.resolve("bin"));
    for (String name :
        "bash sh cp dirname find grep ln mkdir mv readlink rm sleep touch".split(" ", -1)) {
      Files.createSymbolicLink(programs.resolve(name), Processes.program(name, "coreutils"));
    }
    script(programs.resolve("javac"), "");
    script(checkout.resolve("mvnw"), "echo built >> builds; sleep 1");
    script(checkout.resolve("src/main/dist/bin/drover"), "echo ran \"$@\"");
    Files.writeString(checkout.resolve("pom.xml"), "");
    Files.copy(Path.of("drover"), checkout.resolve("drover"), StandardCopyOption.COPY_ATTRIBUTES);
    long dead =
        Processes.start(new ProcessBuilder("true"), top.resolve("log")).onExit().join().pid();
    Files.createSymbolicLink(
        Files.createDirectories(checkout.resolve("target")).resolve("launcher.lock.0"),
        Path.of("" + dead));

    Map<Path, Process> commands = new HashMap<>();
    for (int number = 0; number < 4; number++) {
      ProcessBuilder command = new ProcessBuilder(checkout.resolve("drover").toString(), "rows");
      command.environment().clear();
      command.environment().put("PATH", programs.toString());
      commands.put(
          top.resolve("log" + number), Processes.start(command, top.resolve("log" + number)));
    }

    commands.forEach(
        (log, process) -> {
          process.onExit().join();
          assertThat(log).content().endsWith("ran rows\n");
        });
    assertThat(checkout.resolve("builds")).hasContent("built");
  }
}
