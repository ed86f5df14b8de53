package dev.drover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.record.ErrorCode;
import dev.drover.testing.Command;
import dev.drover.testing.Drover;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Follows each page of the manual as a reader would. CONTRIBUTING.md says how a page marks its
 * examples.
 */
class ManualIT {
  private static final Path README = Path.of("README.md");
  private static final Path TUTORIAL = Path.of("docs/tutorial.md");
  private static final Set<String> WITHOUT_EXAMPLES =
      Set.of(
          "CHANGELOG.md",
          "CONTRIBUTING.md",
          "console.md",
          "design.md",
          "performance.md",
          "reference.md");

  private static final Pattern FENCE = Pattern.compile("(?ms)^```([^\n]*)\n(.*?)^```$");
  private static final Pattern FILE = Pattern.compile("\\bfile=(\\S+)");
  private static final Pattern COMMAND = Pattern.compile("(?ms)^\\$ ([^\n]*)\n(.*?)(?=^\\$ |\\z)");
  private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)#]*)(?:#([^)]*))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

  private static final String ID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
  private static final String TIME = "\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z|in \\d+\\.\\d s";
  private static final Pattern TOKEN =
      Pattern.compile("(?<id>" + ID + ")|(?<time>" + TIME + ")|(?<space>\\s+)|(?<gap>…)|.");

  static List<Path> pages() {
    return Stream.concat(
            FileUtils.listFiles(new File("."), new String[] {"md"}, false).stream(),
            FileUtils.listFiles(new File("docs"), new String[] {"md"}, true).stream())
        .map(file -> file.toPath().normalize())
        .sorted()
        .toList();
  }

  static Stream<Path> userPages() {
    return pages().stream()
        .filter(page -> !WITHOUT_EXAMPLES.contains(page.getFileName().toString()));
  }

  @ParameterizedTest
  @MethodSource("userPages")
  void theExamplesPrintWhatThePageShows(Path page) throws IOException {
    String text = Processes.read(page);
    assertThat(text).as("an example that runs").contains("```console");
    Processes.program("curl", "curl");
    try (Terminal terminal = new Terminal(page.equals(TUTORIAL))) {
      for (Matcher block = FENCE.matcher(text); block.find(); ) {
        String info = block.group(1);
        Matcher file = FILE.matcher(info);
        if (file.find()) {
          terminal.save(file.group(1), block.group(2));
        } else if (info.startsWith("console")) {
          assertThat(block.group(2)).startsWith("$ ");
          for (Matcher command = COMMAND.matcher(block.group(2)); command.find(); ) {
            terminal.expect(command.group(1), command.group(2), info.endsWith(" repeat"));
          }
        }
      }
    }
  }

  @Test
  void everyLinkAndAnchorResolves() {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      for (Matcher link = LINK.matcher(prose(page)); link.find(); ) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
          broken.add(page + ": " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeListsEveryPage() {
    assertThat(Processes.read(README))
        .contains(
            pages().stream()
                .filter(page -> !page.equals(README))
                .map(page -> "](" + page + ")")
                .toList());
  }

  @Test
  void everyCodeThatFailsARunHasAdvice() {
    assertThat(Processes.read(Path.of("docs/on-call.md")))
        .contains(
            Stream.of(ErrorCode.values())
                .filter(code -> code.category() == ErrorCode.Category.RUN)
                .map(code -> "`" + code + "`")
                .toList());
  }

  private static String prose(Path page) {
    return FENCE.matcher(Processes.read(page)).replaceAll("");
  }

  /** As GitHub makes them of headings. */
  private static List<String> anchors(Path page) {
    return HEADING
        .matcher(prose(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-'))
        .toList();
  }

  /** A folder that looks like a reader's checkout, whose commands go to the shared service. */
  private static final class Terminal implements AutoCloseable {
    private final Drover service = Repository.H2.shared();
    private final String url = service.instance().url();
    private final Path folder = Processes.folder("manual");
    private final List<String> earlierTasks = tasks();
    private final Map<String, String> realIds = new HashMap<>();
    private final boolean startsProcesses;

    /** Unless it starts processes, {@code ./drover} is called in this JVM, which is far quicker. */
    Terminal(boolean startsProcesses) throws IOException {
      this.startsProcesses = startsProcesses;
      link("data", service.instance().dataFolder());
      link("out", Files.createDirectories(service.path("out")));
      link("examples", Path.of("examples"));
      link("target/launcher/drover-0-spi.jar", Path.of(System.getProperty("drover.spi")));
      script("drover", " --server " + url);
      script("alone", "");
    }

    private void script(String name, String moreArguments) throws IOException {
      save(
          name,
          Instance.command(Map.of()).command().stream()
              .collect(joining("' '", "#!/bin/sh\nexec '", "' \"$@\"" + moreArguments + "\n")));
      assertThat(folder.resolve(name).toFile().setExecutable(true)).isTrue();
    }

    private void link(String name, Path target) throws IOException {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.createSymbolicLink(folder.resolve(name), target.toAbsolutePath());
    }

    void save(String name, String text) throws IOException {
      FileUtils.writeStringToFile(folder.resolve(name).toFile(), text, UTF_8);
    }

    void expect(String command, String shown, boolean repeats) throws IOException {
      Instant deadline = Instant.now().plus(Duration.ofMinutes(repeats ? 1 : 0));
      String printed = enter(command);
      while (!matches(shown, printed) && Instant.now().isBefore(deadline)) {
        LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
        printed = enter(command);
      }
      assertThat(matches(shown, printed))
          .withFailMessage("$ %s%n%s%nThe page shows:%n%s", command, printed, shown)
          .isTrue();
    }

    /** Also notes which real id each id on the page stands for. */
    private boolean matches(String shown, String printed) {
      List<String> ids = new ArrayList<>();
      StringBuilder pattern = new StringBuilder("(?s)");
      for (Matcher token = TOKEN.matcher(shown.strip()); token.find(); ) {
        if (token.group("id") != null) {
          ids.add(token.group());
          pattern.append('(').append(realIds.getOrDefault(token.group(), ID)).append(')');
        } else if (token.group("time") != null) {
          pattern.append("(?:" + TIME + ")");
        } else if (token.group("space") != null) {
          pattern.append(token.group().contains("\n") ? " *\r?\n\\s*" : " +");
        } else {
          pattern.append(token.group("gap") != null ? ".*?" : Pattern.quote(token.group()));
        }
      }
      Matcher match = Pattern.compile(pattern.toString()).matcher(printed.strip());
      if (!match.matches()) {
        return false;
      }
      for (int i = 0; i < ids.size(); i++) {
        realIds.put(ids.get(i), match.group(i + 1));
      }
      return true;
    }

    private String enter(String command) throws IOException {
      String line =
          Pattern.compile(ID)
              .matcher(command)
              .replaceAll(id -> realIds.getOrDefault(id.group(), id.group()))
              .replace(" --server http://localhost:8080", "")
              .replaceAll("(http://)?localhost:8080", url);
      if (line.startsWith("./drover test ")) {
        return shell(line.replace("./drover", "./alone"));
      }
      return line.startsWith("./drover ") && !startsProcesses ? call(line) : shell(line);
    }

    private String shell(String line) {
      ProcessBuilder shell = new ProcessBuilder("sh", "-c", line).directory(folder.toFile());
      shell.environment().put("no_proxy", "*");
      shell.environment().remove("DROVER_TOKEN");
      Path log = Processes.folder("log").resolve("log");
      Processes.start(shell, log).onExit().join();
      return Processes.read(log);
    }

    /** It knows neither quotes nor redirection. */
    private String call(String line) throws IOException {
      List<String> arguments = new ArrayList<>();
      for (String word : line.substring("./drover ".length()).split(" +", -1)) {
        Path file = folder.resolve(word);
        arguments.add(Files.exists(file) ? file.toString() : word);
      }
      if (arguments.get(0).equals("run")) {
        uploadFilesBeside(Path.of(arguments.get(1)));
      }
      Command called = Command.against(service, arguments.toArray(String[]::new));
      return (called.output() + called.errors()).replace(folder + "/", "");
    }

    /** A reader's {@code drover run} takes the definitions' folder as its files folder. */
    private void uploadFilesBeside(Path definitions) throws IOException {
      Path beside = Files.isDirectory(definitions) ? definitions : definitions.getParent();
      for (File file :
          FileUtils.listFiles(
              beside.toFile(), new String[] {"csv", "xlsx", "json"}, beside.equals(definitions))) {
        FileUtils.copyFile(
            file, service.path(beside.relativize(file.toPath()).toString()).toFile(), false);
      }
    }

    private List<String> tasks() {
      return service.items("/api/objects?kind=task", 5000).stream()
          .map(task -> task.path("id").asText())
          .toList();
    }

    /** The page's triggers must not fire during other tests. */
    @Override
    public void close() {
      List<String> left = new ArrayList<>(tasks());
      left.removeAll(earlierTasks);
      // A workflow must go before the tasks that it runs.
      while (!left.isEmpty()) {
        assertThat(
                left.removeIf(
                    task -> service.request().delete("/api/objects/" + task).statusCode() == 204))
            .as("deleting %s", left)
            .isTrue();
      }
    }
  }
}
