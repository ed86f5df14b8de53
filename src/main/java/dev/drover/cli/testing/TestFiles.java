package dev.drover.cli.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.InvalidDefinition;
import dev.drover.definition.Json;
import dev.drover.record.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Fills the throwaway files folder for one test, so that nothing is written beside the definitions.
 *
 * @param definitions the folder that the task's own paths start from
 * @param beside the test's folder
 */
record TestFiles(Path folder, Path definitions, Path beside) {
  private static final Pattern PARAMETER = Pattern.compile("\\$\\{(\\w+)}");

  /** Gives its path in the files folder. It keeps its name, which tells its format. */
  String copyGiven(String name) {
    Path file = beside.resolve(name);
    if (!Files.isRegularFile(file)) {
      throw InvalidDefinition.of("given: there is no file " + file + ".");
    }
    String path = newName() + "/" + file.getFileName();
    copy(file, folder.resolve(path));
    return path;
  }

  String write(JsonNode rows) {
    String path = newName() + ".json";
    Uncheck.run(
        () -> FileUtils.writeStringToFile(folder.resolve(path).toFile(), Json.write(rows), UTF_8));
    return path;
  }

  String newName() {
    return "given/" + UUID.randomUUID();
  }

  /**
   * The files that a provider's path matches. Any value will do for a parameter that is not known.
   */
  void copyInputs(String template, JsonNode task, JsonNode parameters) {
    String pattern =
        PARAMETER
            .matcher(template)
            .replaceAll(use -> Matcher.quoteReplacement(valueOf(use.group(1), task, parameters)));
    List<Path> matches = List.of(Path.of(""));
    for (String name : pattern.split("/", -1)) {
      matches =
          name.equals("..")
              ? List.of()
              : matches.stream().flatMap(parent -> childrenOf(parent, name)).toList();
    }
    matches.stream()
        .filter(path -> Files.isRegularFile(definitions.resolve(path)))
        .forEach(path -> copy(definitions.resolve(path), folder.resolve(path)));
  }

  private static String valueOf(String id, JsonNode task, JsonNode parameters) {
    return TaskTest.member(parameters, id)
        .asText(
            task.path("parameters")
                .valueStream()
                .filter(
                    declared ->
                        declared.path("id").asText().equalsIgnoreCase(id)
                            && declared.hasNonNull("default"))
                .map(declared -> declared.path("default").asText())
                .findFirst()
                .orElse("*"));
  }

  private Stream<Path> childrenOf(Path parent, String name) {
    return name.contains("*")
        ? Stream.of(requireNonNullElse(definitions.resolve(parent).toFile().list(), new String[0]))
            .filter(FileNames.formOf(name)::matches)
            .map(parent::resolve)
        : Stream.of(parent.resolve(name));
  }

  private static void copy(Path from, Path to) {
    Uncheck.run(() -> FileUtils.copyFile(from.toFile(), to.toFile()));
  }

  /** Null if the run did not write it. */
  @Nullable JsonNode read(String path) throws IOException {
    Path file = folder.resolve(path);
    return Files.exists(file) ? Json.MAPPER.readTree(file.toFile()) : null;
  }
}
